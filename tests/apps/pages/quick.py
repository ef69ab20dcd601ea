"""Shows a page of a QML file. The arguments are the major version of Qt, the name of the file and the page."""

import importlib
import sys
from pathlib import Path

import common

major, name, page = sys.argv[1:]
QtCore, QtGui, QtQml = (importlib.import_module(f"PyQt{major}.Qt{each}") for each in ["Core", "Gui", "Qml"])


class Logger(QtCore.QObject):
    @QtCore.pyqtSlot(str)
    def log(self, line):
        common.log(line)


def table_model(rows, columns):
    return QtGui.QStandardItemModel(rows, columns, app)


def tree_model():
    model = parent = QtGui.QStandardItemModel(app)
    for animal in common.ANIMALS:
        item = QtGui.QStandardItem(animal)
        parent.appendRow(item)
        parent = item
    return model


app = QtGui.QGuiApplication(["widgets"])
logger, engine = Logger(), QtQml.QQmlApplicationEngine()
values = {"logger": logger, "page": page, "itemCount": common.ITEMS, "story": common.STORY}
values |= {"tableModel": table_model(common.TABLE_ROWS, 3), "wideModel": table_model(*common.WIDE)}
values |= {"treeModel": tree_model(), "animals": list(common.ANIMALS)}
for key, value in values.items():
    engine.rootContext().setContextProperty(key, value)
engine.load(str(Path(__file__).with_name(f"{name}.qml")))
sys.exit(app.exec() if engine.rootObjects() else 1)
