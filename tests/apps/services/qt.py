"""A Qt app that uses the desktop's services. Arguments: 5 or 6, and "tray" or "twins" for another start."""

import importlib
import sys

from common import LATER_MS, log

QtCore, QtGui, QtWidgets = (
    importlib.import_module(f"PyQt{sys.argv[1]}.Qt{name}") for name in ["Core", "Gui", "Widgets"]
)
Dialog = QtWidgets.QFileDialog
FILTERS = "Text (*.txt);;Data (*.csv)"

app = QtWidgets.QApplication(["Services"])
windows = []


def add(menu, label, command=None):
    action = menu.addAction(label)
    if command:
        action.triggered.connect(lambda: command())
    return action


def toggle(menu, label, name):
    action = add(menu, label)
    action.setCheckable(True)
    action.toggled.connect(lambda is_on: log(name, is_on))
    return action


def chose(*paths):
    log("chose", *(filter(None, paths) if any(paths) else ["nothing"]))


def make_window():
    window = QtWidgets.QMainWindow()
    title = "Second" if windows else "First"
    windows.append(window)
    window.setWindowTitle(title)
    window.setCentralWidget(QtWidgets.QLabel("Content"))
    window.resize(400, 200)
    file, view, do = (window.menuBar().addMenu(label) for label in ["&File", "&View", "Do"])
    add(file, "&New", lambda: log("new")).setShortcut("Ctrl+Shift+N")
    add(file, "snake_case")
    file.addSeparator()
    recent = file.addMenu("&Recent")
    recent.aboutToShow.connect(lambda: add(recent, f"Recent {len(recent.actions())}", lambda: log("new")))
    locked = add(file, "Locked", lambda: log("locked"))
    locked.setEnabled(False)
    add(file, "Name", lambda: log("window", title))
    add(file, "Unseen").setVisible(False)
    toggle(view, "Wrap", "wrap")
    size, sizes = view.addMenu("Size"), getattr(QtGui, "QActionGroup", None) or QtWidgets.QActionGroup
    group = sizes(window)
    for label in ["Small", "Large"]:
        action = add(size, label, lambda label=label: log("size", label.lower()))
        group.addAction(action).setCheckable(True)
        action.setChecked(label == "Small")
    for label, command in {
        "Unlock": lambda: QtCore.QTimer.singleShot(LATER_MS, lambda: locked.setEnabled(True)),
        "Grow": lambda: add(file, "Grown", lambda: log("new")),
        "Window": lambda: make_window().show(),
        "Ask": lambda: QtWidgets.QMessageBox.information(window, "Question", "Really?"),
        "Open": lambda: chose(Dialog.getOpenFileName(window, "Open one", "", FILTERS)[0]),
        "Several": lambda: chose(*Dialog.getOpenFileNames(window, "Open several", "", FILTERS)[0]),
        "Folder": lambda: chose(Dialog.getExistingDirectory(window, "Pick a folder")),
        "Save": lambda: chose(Dialog.getSaveFileName(window, "Save it", "draft.txt", FILTERS)[0]),
        "Link": lambda: QtGui.QDesktopServices.openUrl(QtCore.QUrl("https://example.invalid/a?b=1&c=$(d)")),
        "Show": lambda: QtGui.QDesktopServices.openUrl(QtCore.QUrl("file:///etc/passwd")),
        "Blink": lambda: (window.hide(), window.show()),
        "Quit": app.quit,
    }.items():
        add(do, label, command)
    return window


def show_in_tray():
    picture = QtGui.QPixmap(16, 16)
    picture.fill()
    icon = QtWidgets.QSystemTrayIcon(QtGui.QIcon(picture), app)
    menu = QtWidgets.QMenu(make_window())
    toggle(menu.addMenu("More"), "Mute", "mute")
    add(menu, "Show", windows[0].show)
    # Qt lets only a critical message be clicked.
    add(menu, "Notify", lambda: icon.showMessage("Mail", "1 new", icon.MessageIcon.Critical))
    add(menu, "Quit", app.quit)
    icon.setContextMenu(menu)
    icon.setToolTip("All quiet")
    icon.activated.connect(lambda reason: log("activated", getattr(reason, "value", reason)))
    icon.messageClicked.connect(lambda: log("message"))
    icon.show()
    app.setQuitOnLastWindowClosed(False)


if "tray" in sys.argv:
    show_in_tray()
elif "twins" in sys.argv:
    for each in reversed([make_window(), make_window()]):
        each.show()
else:
    make_window().show()
app.exec()
