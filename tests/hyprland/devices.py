"""The person's keyboard and mouse, as devices of the kernel. Each line of input is events: type, code, value, ..."""

import fcntl
import struct
import sys

KEY, ABSOLUTE, LEFT_BUTTON = 1, 3, 0x110
SET_TYPE, SET_KEY, SET_AXIS, CREATE = 0x40045564, 0x40045565, 0x40045567, 0x5501


def create(name, keys, limits=()):
    device = open("/dev/uinput", "wb", buffering=0)
    fcntl.ioctl(device, SET_TYPE, KEY)
    for key in keys:
        fcntl.ioctl(device, SET_KEY, key)
    for axis in range(len(limits)):
        fcntl.ioctl(device, SET_TYPE, ABSOLUTE)
        fcntl.ioctl(device, SET_AXIS, axis)
    device.write(struct.pack("80s4HI256i", name, 3, 1, 1, 1, 0, *limits, *[0] * (256 - len(limits))))
    fcntl.ioctl(device, CREATE)
    return device


keyboard = create(b"person-keyboard", range(1, 128))
mouse = create(b"person-mouse", [LEFT_BUTTON, LEFT_BUTTON + 1], [1279, 799])
for line in sys.stdin:
    numbers = [*map(int, line.split()), 0, 0, 0]
    device = keyboard if numbers[0] == KEY and numbers[1] < LEFT_BUTTON else mouse
    device.write(b"".join(struct.pack("16xHHi", *numbers[at : at + 3]) for at in range(0, len(numbers), 3)))
