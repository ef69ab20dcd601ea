import QtQuick
import QtQuick.Controls

ApplicationWindow {
    title: "Widgets"
    width: 600
    height: 450
    visible: true
    menuBar: page === "menus" ? bar.createObject(this) : null

    component Press: Button {
        property string words
        onClicked: logger.log(`click ${text} ${words}`.trim())
    }
    component Field: TextField {
        property string key
        onTextChanged: logger.log(`${key} ${text}`)
    }
    component Choice: ComboBox {
        onActivated: logger.log(`${Accessible.name} ${currentText}`)
    }
    component Command: MenuItem {
        onTriggered: logger.log(`menu ${text}`)
    }
    component Setting: SwitchDelegate {
        width: 250
        onToggled: logState(this)
    }

    component Cells: TableView {
        clip: true
        Accessible.role: Accessible.Table
        delegate: ItemDelegate {
            implicitWidth: 100
            text: `R${row}C${column}`
            Accessible.role: Accessible.Cell
            onClicked: logger.log(`chose ${text}`)
        }
    }

    function logState(tick) {
        logger.log(`${tick.text} ${tick.checked ? "True" : "False"}`)
    }

    Loader {
        anchors.fill: parent
        sourceComponent: ({
            form, choices, ranges, "long": longList, nested, menus, drag: dragging,
            submenus, ticks, table, wide, editor, tree, switches, settings, splitter, document, mnemonics,
        })[page]
    }

    Component {
        id: bar
        MenuBar {
            Menu {
                title: "File"
                Command { text: "New" }
                Command { text: "Newer" }
                Menu {
                    title: "Recent"
                    Command { text: "First" }
                    Command { text: "Second" }
                }
            }
            Menu {
                title: "Help"
                Command { text: "About" }
            }
        }
    }

    Component {
        id: form
        Column {
            spacing: 6
            Row {
                Press { text: "Press me"; hoverEnabled: true; ToolTip.text: "A hint"; ToolTip.visible: hovered; ToolTip.delay: 300 }
                CheckBox {
                    text: "Subscribe"
                    hoverEnabled: true
                    onHoveredChanged: if (hovered) logger.log("enter Subscribe")
                    onToggled: logger.log(`Subscribe ${checked ? "True" : "False"}`)
                }
                Button { text: "Open dialog"; onClicked: dialog.open() }
            }
            Field { key: "Name"; Accessible.name: "Name" }
            TextArea { width: 300; height: 60; Accessible.name: "Notes"; onTextChanged: logger.log(`Notes ${text}`) }
            Row { Label { text: "Street:" } Field { key: "Street" } }
            Label { text: "City" }
            Field { key: "City" }
            Repeater {
                model: ["Ann", "Bob"]
                Row { Label { text: modelData; width: 80 } Press { text: "Edit"; words: modelData } }
            }
            Dialog {
                id: dialog
                title: "Question"
                modal: true
                anchors.centerIn: parent
                Press { text: "OK"; onClicked: dialog.close() }
            }
        }
    }

    Component {
        id: choices
        Column {
            Choice { Accessible.name: "Colour"; model: ["Red", "Green", "Blue"] }
            Choice { Accessible.name: "Number"; model: Array.from({ length: 100 }, (_, number) => `No. ${number}`) }
            Choice { Accessible.name: "Font"; model: ["Sans", "Serif", "Mono"]; editable: true }
        }
    }

    Component {
        id: ranges
        Column {
            Slider { Accessible.name: "Volume"; to: 100; value: 10; stepSize: 1; onMoved: logger.log(`Volume ${Math.round(value)}`) }
            SpinBox { Accessible.name: "Amount"; value: 10; editable: true; onValueModified: logger.log(`Amount ${value}`) }
            TabBar { id: tabs; width: 300; TabButton { text: "One" } TabButton { text: "Two" } }
            Press { text: "On One"; visible: tabs.currentIndex === 0 }
            Press { text: "On Two"; visible: tabs.currentIndex === 1 }
        }
    }

    Component {
        id: longList
        ListView {
            clip: true
            model: itemCount
            reuseItems: true
            Accessible.role: Accessible.List
            delegate: ItemDelegate { text: `Item ${index}`; onClicked: logger.log(`chose ${text}`) }
        }
    }

    Component {
        id: nested
        ScrollView {
            Column {
                Press { text: "Top" }
                Item { width: 1; height: 900 }
                ScrollView {
                    width: 300
                    height: 120
                    Column { Repeater { model: 30; Press { text: `Row ${index}` } } }
                }
            }
        }
    }

    Component {
        id: menus
        Label {
            text: "Pad"
            TapHandler { acceptedButtons: Qt.RightButton; onTapped: context.popup() }
            Menu { id: context; Command { text: "Cut" } Command { text: "Copy" } }
        }
    }

    Component {
        id: submenus
        Row {
            Button { text: "Actions"; onClicked: actions.popup() }
            Label { text: "Pad"; padding: 20; TapHandler { acceptedButtons: Qt.RightButton; onTapped: actions.popup() } }
            Menu {
                id: actions
                Command { text: "Rename" }
                Menu { title: "Sort"; Command { text: "By name" } Command { text: "By size" } }
            }
        }
    }

    Component {
        id: ticks
        ListView {
            model: ["Milk", "Eggs", "Tea"]
            delegate: CheckDelegate { text: modelData; checked: index === 2; onToggled: logState(this) }
        }
    }

    Component { id: table; Cells { model: tableModel } }
    Component { id: wide; Cells { model: wideModel } }

    Component {
        id: tree
        TreeView {
            model: treeModel
            Accessible.role: Accessible.Tree
            delegate: TreeViewDelegate {}
            onExpanded: (row) => logger.log(`expanded ${animals[row]}`)
            onCollapsed: (row) => logger.log(`collapsed ${animals[row]}`)
        }
    }

    Component {
        id: editor
        ListView {
            model: ["Milk", "Eggs", "Tea"]
            delegate: ItemDelegate {
                id: cell
                width: 200
                text: modelData
                onDoubleClicked: field.visible = field.focus = true
                TextField {
                    id: field
                    anchors.fill: parent
                    visible: false
                    text: modelData
                    onAccepted: { cell.text = text; visible = false; logger.log(`edited ${index} ${text}`) }
                }
            }
        }
    }

    Component {
        id: switches
        Column { Repeater { model: ["Autosave", "Backups"]; Setting { text: modelData } } }
    }

    Component {
        id: settings
        Item {
            TextArea { anchors.fill: parent }
            Button { text: "Settings"; onClicked: options.open() }
            Dialog {
                id: options
                title: "Options"
                modal: true
                width: 300
                height: 300
                anchors.centerIn: parent
                ScrollView {
                    anchors.fill: parent
                    clip: true
                    Column { Repeater { model: 30; Setting { text: `Option ${index}` } } }
                }
            }
        }
    }

    Component {
        id: splitter
        SplitView {
            Label { text: "Left"; SplitView.preferredWidth: 150; onWidthChanged: logger.log(`split ${width}`) }
            Label { text: "Right"; horizontalAlignment: Text.AlignHCenter }
        }
    }

    Component {
        id: document
        TextArea { text: story; selectByMouse: true }
    }

    Component {
        id: mnemonics
        Column {
            Row { Press { text: "&Save" } CheckBox { text: "&Wrap" } }
            Row { Label { text: "<b>Name</b>" } Field { key: "Name" } }
            Press { text: "snake_case" }
            GroupBox { title: "<i>More</i>" }
            TabBar { width: 300; TabButton { text: "&General" } TabButton { text: "&Details" } }
        }
    }

    Component {
        id: dragging
        Row {
            Label {
                text: "Parcel"
                width: 200
                height: 200
                Drag.active: handle.drag.active
                Drag.dragType: Drag.Automatic
                Drag.mimeData: ({ "text/plain": "parcel" })
                MouseArea { id: handle; anchors.fill: parent; drag.target: Item {} }
            }
            Label {
                text: "Basket"
                width: 200
                height: 200
                DropArea { anchors.fill: parent; onDropped: (drop) => logger.log(`dropped ${drop.text}`) }
            }
        }
    }
}
