"""A field in Qt 6. Typing in it closes the window at once, and ends the process a little later."""

import os
import time

from PyQt6.QtWidgets import QApplication, QLineEdit, QVBoxLayout, QWidget


def leave():
    window.destroy()
    app.sync()
    time.sleep(0.5)
    os._exit(0)


app = QApplication([])
window = QWidget()
field = QLineEdit(textEdited=leave)
QVBoxLayout(window).addWidget(field)
window.show()
app.exec()
