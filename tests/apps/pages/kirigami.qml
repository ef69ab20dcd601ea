// The pages of the widget fixture for which Kirigami has parts of its own. Qt 5 has it on Debian 12 and 13 alike.
import QtQuick 2.15
import QtQuick.Controls 2.15
import QtQuick.Layouts 1.15
import org.kde.kirigami 2.19 as Kirigami

Kirigami.ApplicationWindow {
    title: "Widgets"
    width: 700
    height: 560
    pageStack.initialPage: ({ form, choices, ranges, "long": longList, submenus, ticks, switches, settings })[page]

    component Press: Button {
        property string words
        onClicked: logger.log(`click ${text} ${words}`.trim())
    }
    component Field: TextField {
        property string key
        onTextChanged: logger.log(`${key} ${text}`)
    }
    component Choice: ComboBox {
        property string key
        Kirigami.FormData.label: `${key}:`
        onActivated: logger.log(`${key} ${currentText}`)
    }
    component Command: MenuItem {
        onTriggered: logger.log(`menu ${text}`)
    }

    function logState(name, isOn) {
        logger.log(`${name} ${isOn ? "True" : "False"}`)
    }

    Component {
        id: form
        Kirigami.ScrollablePage {
            Kirigami.FormLayout {
                Row {
                    Press { text: "Press me"; hoverEnabled: true; ToolTip.text: "A hint"; ToolTip.visible: hovered; ToolTip.delay: 300 }
                    CheckBox {
                        text: "Subscribe"
                        hoverEnabled: true
                        onHoveredChanged: if (hovered) logger.log("enter Subscribe")
                        onToggled: logState(text, checked)
                    }
                    Button { text: "Open dialog"; onClicked: dialog.open() }
                }
                Field { key: "Name"; Kirigami.FormData.label: "<b>Name:</b>" }
                TextArea { Layout.preferredWidth: 200; Layout.preferredHeight: 60; Kirigami.FormData.label: "Notes:" }
                Field { key: "Street"; Kirigami.FormData.label: "&Street:" }
                Field { key: "City"; Kirigami.FormData.label: "City" }
                Press { text: "Edit"; words: "Ann"; Kirigami.FormData.label: "Ann" }
                Press { text: "Edit"; words: "Bob"; Kirigami.FormData.label: "Bob" }
            }
            Kirigami.Dialog {
                id: dialog
                title: "Question"
                standardButtons: Kirigami.Dialog.NoButton
                Press { text: "OK"; onClicked: dialog.close() }
            }
        }
    }

    Component {
        id: choices
        Kirigami.ScrollablePage {
            Kirigami.FormLayout {
                Choice { key: "Colour"; model: ["Red", "Green", "Blue"] }
                Choice { key: "Number"; model: Array.from({ length: 100 }, (_, number) => `No. ${number}`) }
                Choice { key: "Font"; model: ["Sans", "Serif", "Mono"]; editable: true }
            }
        }
    }

    Component {
        id: ranges
        Kirigami.ScrollablePage {
            Kirigami.FormLayout {
                Slider { Kirigami.FormData.label: "Volume:"; to: 100; value: 10; stepSize: 1; onMoved: logger.log(`Volume ${Math.round(value)}`) }
                SpinBox { Kirigami.FormData.label: "Amount:"; value: 10; editable: true; onValueModified: logger.log(`Amount ${value}`) }
                Press { text: "On One"; visible: tabs.currentIndex === 0 }
                Press { text: "On Two"; visible: tabs.currentIndex === 1 }
            }
            footer: TabBar { id: tabs; TabButton { text: "One" } TabButton { text: "Two" } }
        }
    }

    Component {
        id: longList
        Kirigami.ScrollablePage {
            ListView {
                model: itemCount
                reuseItems: true
                delegate: Kirigami.BasicListItem { text: `Item ${index}`; onClicked: logger.log(`chose ${text}`) }
            }
        }
    }

    Component {
        id: submenus
        Kirigami.Page {
            Row {
                Button { text: "Actions"; onClicked: commands.popup() }
                Label { text: "Pad"; padding: 20; TapHandler { acceptedButtons: Qt.RightButton; onTapped: commands.popup() } }
            }
            Menu {
                id: commands
                Command { text: "Rename" }
                Menu { title: "Sort"; Command { text: "By name" } Command { text: "By size" } }
            }
        }
    }

    Component {
        id: ticks
        Kirigami.ScrollablePage {
            ListView {
                model: ["Milk", "Eggs", "Tea"]
                delegate: Kirigami.BasicListItem {
                    label: modelData
                    leading: CheckBox { checked: index === 2; onToggled: logState(modelData, checked) }
                }
            }
        }
    }

    Component {
        id: switches
        Kirigami.ScrollablePage {
            Kirigami.FormLayout {
                Repeater { model: ["Autosave", "Backups"]; Switch { text: modelData; onToggled: logState(text, checked) } }
            }
        }
    }

    Component {
        id: settings
        Kirigami.Page {
            TextArea { anchors.fill: parent }
            Button { text: "Settings"; onClicked: options.open() }
            Kirigami.Dialog {
                id: options
                title: "Options"
                preferredWidth: 300
                maximumHeight: 300
                Column { Repeater { model: 30; Switch { text: `Option ${index}`; onToggled: logState(text, checked) } } }
            }
        }
    }
}
