"""Shows a page of quick.qml."""

import sys
from pathlib import Path

import common
from PyQt6 import QtCore, QtGui, QtQml


class Logger(QtCore.QObject):
    @QtCore.pyqtSlot(str)
    def log(self, line):
        common.log(line)


app = QtGui.QGuiApplication(["widgets"])
logger, engine = Logger(), QtQml.QQmlApplicationEngine()
values = {"logger": logger, "page": sys.argv[1], "itemCount": common.ITEMS, "story": common.STORY}
for name, value in values.items():
    engine.rootContext().setContextProperty(name, value)
engine.load(str(Path(__file__).with_suffix(".qml")))
sys.exit(app.exec() if engine.rootObjects() else 1)
