"""The widget fixture in Qt Widgets. The arguments are the major version and the page."""

import importlib
import sys

from common import ANIMALS, BANDS, COLOURS, ITEMS, SHOPPING, STORY, TABLE_ROWS, WIDE, log

QtCore, QtGui, W = (importlib.import_module(f"PyQt{sys.argv[1]}.Qt{name}") for name in ["Core", "Gui", "Widgets"])
Qt = QtCore.Qt


def box(layout, children):
    widget = W.QWidget()
    inside = layout(widget)
    for child in children:
        inside.addWidget(child)
    return widget


def row(*children):
    return box(W.QHBoxLayout, children)


def column(*children):
    return box(W.QVBoxLayout, children)


def labelled(text, field):
    label = W.QLabel(text)
    label.setBuddy(field)
    return row(label, field)


def button(label, *words, **properties):
    return W.QPushButton(label, clicked=lambda: log("click", label, *words), **properties)


def entry(name):
    return W.QLineEdit(textChanged=lambda text: log(name, text))


def combo(name, items, **properties):
    made = W.QComboBox(**properties)
    made.addItems(items)
    made.currentTextChanged.connect(lambda text: log(name, text))
    return made


def scrolled(child, height):
    area = W.QScrollArea(widgetResizable=True, minimumHeight=height, maximumHeight=height)
    area.setWidget(child)
    return area


def fill(menu, *labels):
    for label in labels:
        menu.addAction(label).triggered.connect(lambda _, name=label: log("menu", name))
    return menu


def logging_clicks(view):
    view.clicked.connect(lambda index: log("chose", index.data()))
    return view


def open_dialog():
    dialog = W.QDialog(window, windowTitle="Question", modal=True)
    ok = button("OK")
    ok.clicked.connect(dialog.accept)
    W.QVBoxLayout(dialog).addWidget(ok)
    dialog.show()


class CheckBox(W.QCheckBox):
    def enterEvent(self, event):
        log("enter", self.text())
        super().enterEvent(event)


def form():
    notes = W.QPlainTextEdit(maximumHeight=60, textChanged=lambda: log("Notes", notes.toPlainText()))
    subscribe = CheckBox("Subscribe", toggled=lambda on: log("Subscribe", on))
    return column(
        row(button("Press me", toolTip="A hint"), subscribe, W.QPushButton("Open dialog", clicked=open_dialog)),
        labelled("Name", entry("Name")),
        labelled("Notes", notes),
        row(W.QLabel("Street:"), entry("Street")),
        W.QLabel("City"),
        entry("City"),
        *(row(W.QLabel(name), button("Edit", name)) for name in ["Ann", "Bob"]),
    )


def choices():
    fruit = W.QListWidget(selectionMode=W.QListWidget.SelectionMode.ExtendedSelection)
    fruit.addItems(["Apple", "Pear", "Plum"])
    fruit.itemSelectionChanged.connect(lambda: log("Fruit", ",".join(item.text() for item in fruit.selectedItems())))
    return column(
        labelled("Colour", combo("Colour", COLOURS)),
        labelled("Number", combo("Number", [f"No. {number}" for number in range(100)])),
        labelled("Font", combo("Font", ["Sans", "Serif", "Mono"], editable=True)),
        labelled("Fruit", fruit),
    )


def ranges():
    volume = W.QSlider(Qt.Orientation.Horizontal, maximum=100, value=10)
    amount = W.QSpinBox(value=10, keyboardTracking=False)
    tabs = W.QTabWidget()
    for name, widget in [("Volume", volume), ("Amount", amount)]:
        widget.valueChanged.connect(lambda value, name=name: log(name, value))
    for name in ["One", "Two"]:
        tabs.addTab(button(f"On {name}"), name)
    return column(labelled("Volume", volume), labelled("Amount", amount), tabs)


def tree():
    parent = view = W.QTreeWidget()
    for name in ANIMALS:
        parent = W.QTreeWidgetItem(parent, [name])
    view.itemExpanded.connect(lambda item: log("expanded", item.text(0)))
    view.itemCollapsed.connect(lambda item: log("collapsed", item.text(0)))
    return logging_clicks(view)


def long():
    view = W.QListWidget()
    view.addItems(f"Item {number}" for number in range(ITEMS))
    return logging_clicks(view)


def table(rows=TABLE_ROWS, columns=3):
    view = W.QTableWidget(rows, columns)
    for index in range(rows * columns):
        view.setItem(*divmod(index, columns), W.QTableWidgetItem("R{}C{}".format(*divmod(index, columns))))
    return logging_clicks(view)


def wide():
    return table(*WIDE)


def reversed():
    app.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    return wide()


def ticks():
    view = W.QTreeWidget(headerHidden=True)
    group = W.QTreeWidgetItem(view, ["Shopping"])
    for name in SHOPPING:
        state = Qt.CheckState.Checked if name == SHOPPING[-1] else Qt.CheckState.Unchecked
        W.QTreeWidgetItem(group, [name]).setCheckState(0, state)
    view.expandAll()
    view.itemChanged.connect(lambda item: log(item.text(0), item.checkState(0) == Qt.CheckState.Checked))
    return view


def editor():
    view = W.QTableWidget(len(SHOPPING), 1)
    for index, name in enumerate(SHOPPING):
        view.setItem(index, 0, W.QTableWidgetItem(name))
    view.itemChanged.connect(lambda item: log("edited", item.row(), item.text()))
    return view


def date():
    day, time = W.QDateEdit(displayFormat="dd.MM.yyyy"), W.QTimeEdit(displayFormat="h:mm AP")
    day.dateChanged.connect(lambda value: log("Day", value.toString("yyyy-MM-dd")))
    time.timeChanged.connect(lambda value: log("Time", value.toString("HH:mm")))
    return column(labelled("Day", day), labelled("Time", time), button("Done"))


def mdi():
    area = W.QMdiArea()
    for index, name in enumerate(["Alpha", "Beta"]):
        child = area.addSubWindow(button("Save", name, windowTitle=name))
        child.setGeometry(30 * index, 30 * index, 300, 200)
    return area


def splitter():
    panes = W.QSplitter(splitterMoved=lambda position, _: log("split", position))
    for name in ["Left", "Right"]:
        panes.addWidget(W.QLabel(name, alignment=Qt.AlignmentFlag.AlignCenter))
    panes.setSizes([150, 350])
    return panes


def document():
    return W.QTextEdit(plainText=STORY)


def mnemonics():
    tabs, group = W.QTabWidget(), W.QGroupBox("&More")
    for name in ["&General", "&Details"]:
        tabs.addTab(W.QWidget(), name)
    return column(
        row(button("&Save"), W.QCheckBox("&Wrap")),
        labelled("<b>&Name</b>", entry("Name")),
        button("snake_case"),
        group,
        tabs,
    )


def nested():
    inner = scrolled(column(*(button(f"Row {number}") for number in range(30))), 120)
    return scrolled(column(button("Top"), W.QLabel(minimumHeight=900), inner), 200)


def menus():
    file = fill(window.menuBar().addMenu("File"), "New", "Newer")
    fill(file.addMenu("Recent"), "First", "Second")
    fill(window.menuBar().addMenu("Help"), "About")
    return pad(fill(W.QMenu(window), "Cut", "Copy"))


def pad(menu):
    label = W.QLabel("Pad", contextMenuPolicy=Qt.ContextMenuPolicy.CustomContextMenu)
    label.customContextMenuRequested.connect(lambda point: menu.popup(label.mapToGlobal(point)))
    return label


def submenus():
    menu, actions = fill(W.QMenu(window), "Rename"), W.QPushButton("Actions")
    fill(menu.addMenu("Sort"), "By name", "By size")
    actions.setMenu(menu)
    return row(actions, pad(menu))


class Parcel(W.QLabel):
    def mousePressEvent(self, event):
        event.accept()

    def mouseMoveEvent(self, _):
        moving, data = QtGui.QDrag(self), QtCore.QMimeData()
        data.setText("parcel")
        moving.setMimeData(data)
        moving.exec(Qt.DropAction.CopyAction)


class Basket(W.QLabel):
    def dragEnterEvent(self, event):
        event.acceptProposedAction()

    def dropEvent(self, event):
        log("dropped", event.mimeData().text())


def bands():
    style = "background: rgb({}, 200, 100); min-height: 50px; max-height: 50px"
    content = column(*(W.QLabel(f"Band {number}", styleSheet=style.format(number * 10)) for number in range(BANDS)))
    content.layout().setSpacing(0)
    return scrolled(content, 200)


def faults():
    return column(
        labelled("Name", entry("Name")),
        labelled("Notes", W.QPlainTextEdit(maximumHeight=60, textChanged=lambda: log("Notes"))),
        row(button("Fine"), button("Off", enabled=False), button("Mouse only", focusPolicy=Qt.FocusPolicy.ClickFocus)),
        row(button(""), entry("Unlabelled")),
        W.QLabel("Faint words", styleSheet="color: #b8b8b8"),
    )


def twins():
    stack = W.QStackedWidget()
    for name in ["Spare", "Shown"]:
        stack.addWidget(labelled("Title", entry(name)))
    stack.setCurrentIndex(1)
    return column(stack, combo("User", [], editable=True, accessibleName="Account field"))


def drag():
    return row(Parcel("Parcel"), Basket("Basket", acceptDrops=True))


app = W.QApplication(["widgets"])
window = W.QMainWindow(windowTitle="Widgets")
window.setCentralWidget(globals()[sys.argv[2]]())
window.resize(500, 300)
window.show()
app.exec()
