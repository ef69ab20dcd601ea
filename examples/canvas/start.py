#!/usr/bin/env python3
"""Runs a Node script with the X display as descriptor 3. Node 20 cannot connect to an abstract socket itself."""

import os
import socket
import sys

if "--headless" not in sys.argv:
    display = socket.socket(socket.AF_UNIX)
    display.connect("\0/tmp/.X11-unix/X" + os.environ["DISPLAY"].split(":")[1].split(".")[0])
    os.dup2(display.fileno(), 3)
    os.set_inheritable(3, True)
os.execvp("node", ["node", *sys.argv[1:]])
