"""An app with no window, for desktop.spec.ts."""

from PyQt5.QtCore import QTimer
from PyQt5.QtGui import QIcon
from PyQt5.QtWidgets import QApplication, QMenu, QSystemTrayIcon

app = QApplication(["Tea timer"])
icon, menu = QSystemTrayIcon(QIcon.fromTheme("alarm-symbolic")), QMenu()
ring = lambda: icon.showMessage("Tea is ready", "Take the leaves out", QSystemTrayIcon.Critical, 100)
menu.addAction("Brew", lambda: QTimer.singleShot(300, ring))
icon.setContextMenu(menu)
icon.messageClicked.connect(lambda: icon.setToolTip("Enjoy"))
icon.show()
app.exec()
