"""Prints the times of OpenCV's search for the template in the frame, in milliseconds, and then where it is."""

import json
import sys
import time

import cv2

frame, template = (cv2.imread(path, cv2.IMREAD_GRAYSCALE) for path in sys.argv[1:3])
times = []
for _ in range(21):
    start = time.perf_counter()
    _, _, _, place = cv2.minMaxLoc(cv2.matchTemplate(frame, template, cv2.TM_CCOEFF_NORMED))
    times.append((time.perf_counter() - start) * 1000)
print(json.dumps({"times": times, "place": place}))
