"""A window of Qt 5 or Qt 6 with a QtWebEngine view. Usage: webengine.py 5|6 URL"""

import importlib
import sys

major, url = sys.argv[1:3]
QtWebEngineWidgets, QtCore, QtWidgets = (
    importlib.import_module(f"PyQt{major}.{name}") for name in ("QtWebEngineWidgets", "QtCore", "QtWidgets")
)

loop = QtWidgets.QApplication(["widgets"])
window = QtWidgets.QWidget(windowTitle="Widgets")
window.resize(700, 500)
column, view = QtWidgets.QVBoxLayout(window), QtWebEngineWidgets.QWebEngineView()
# The view does not start at the window's corner, so that a position which is relative to the wrong one shows.
column.setContentsMargins(30, 40, 0, 0)
column.addWidget(view)
view.load(QtCore.QUrl(url))
window.show()
loop.exec()
