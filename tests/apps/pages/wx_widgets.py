"""The widget fixture in wxWidgets. The argument is the page."""

import sys

import wx
import wx.adv
import wx.dataview
from common import ANIMALS, COLOURS, ITEMS, SHOPPING, STORY, TABLE_ROWS, WIDE, log


def box(direction, children):
    sizer = wx.BoxSizer(direction)
    for child in children:
        sizer.Add(child, flag=wx.ALL | (wx.ALIGN_CENTER_VERTICAL if direction == wx.HORIZONTAL else 0), border=3)
    return sizer


def row(*children):
    return box(wx.HORIZONTAL, children)


def column(*children):
    return box(wx.VERTICAL, children)


def filled(child):
    sizer = wx.BoxSizer()
    sizer.Add(child, 1, wx.EXPAND)
    return sizer


def bind(widget, event, handler):
    widget.Bind(event, lambda happened: (handler(happened), happened.Skip()))
    return widget


def label(text, parent=None):
    return wx.StaticText(parent or panel, label=text)


def button(text, *words, parent=None):
    return bind(wx.Button(parent or panel, label=text), wx.EVT_BUTTON, lambda _: log("click", text, *words))


def entry(name, **properties):
    field = wx.TextCtrl(panel, **{"size": (200, -1), **properties})
    return bind(field, wx.EVT_TEXT, lambda _: log(name, field.GetValue()))


def choice(name, items):
    made = bind(wx.Choice(panel, choices=items), wx.EVT_CHOICE, lambda event: log(name, event.GetString()))
    made.SetSelection(0)
    return made


def menu(*labels):
    made = wx.Menu()
    for text in labels:
        window.Bind(wx.EVT_MENU, lambda _, text=text: log("menu", text), made.Append(wx.ID_ANY, text))
    return made


def open_dialog(_):
    with wx.Dialog(window, title="Question", size=(160, 90)) as dialog:
        bind(button("OK", parent=dialog), wx.EVT_BUTTON, lambda _: dialog.EndModal(wx.ID_OK))
        dialog.ShowModal()


def form():
    press, subscribe = button("Press me"), wx.CheckBox(panel, label="Subscribe")
    press.SetToolTip("A hint")
    bind(subscribe, wx.EVT_CHECKBOX, lambda event: log("Subscribe", event.IsChecked()))
    bind(subscribe, wx.EVT_ENTER_WINDOW, lambda _: log("enter", "Subscribe"))
    return column(
        row(press, subscribe, bind(wx.Button(panel, label="Open dialog"), wx.EVT_BUTTON, open_dialog)),
        row(label("Name"), entry("Name")),
        row(label("Notes"), entry("Notes", size=(200, 60), style=wx.TE_MULTILINE)),
        row(label("Street:"), entry("Street")),
        label("City"),
        entry("City"),
        *(row(label(name), button("Edit", name)) for name in ["Ann", "Bob"]),
    )


def choices():
    font = wx.ComboBox(panel, choices=["Sans", "Serif", "Mono"])
    fruit = wx.ListBox(panel, choices=["Apple", "Pear", "Plum"], style=wx.LB_EXTENDED, size=(100, 100))
    bind(fruit, wx.EVT_LISTBOX, lambda _: log("Fruit", ",".join(map(fruit.GetString, fruit.GetSelections()))))
    return column(
        row(label("Colour"), choice("Colour", COLOURS)),
        row(label("Number"), choice("Number", [f"No. {number}" for number in range(100)])),
        row(label("Font"), bind(font, wx.EVT_COMBOBOX, lambda event: log("Font", event.GetString()))),
        row(label("Fruit"), fruit),
    )


def ranges():
    volume = bind(wx.Slider(panel, value=10, size=(200, -1)), wx.EVT_SLIDER, lambda _: log("Volume", volume.GetValue()))
    amount = bind(wx.SpinCtrl(panel, initial=10, max=99), wx.EVT_SPINCTRL, lambda _: log("Amount", amount.GetValue()))
    tabs = wx.Notebook(panel, size=(300, 100))
    for name in ["One", "Two"]:
        tabs.AddPage(button(f"On {name}", parent=tabs), name)
    return column(row(label("Volume"), volume), row(label("Amount"), amount), tabs)


def tree():
    view, parent = wx.dataview.DataViewTreeCtrl(panel), wx.dataview.NullDataViewItem
    for name in ANIMALS:
        parent = (view.AppendItem if name == ANIMALS[-1] else view.AppendContainer)(parent, name)
    bind(view, wx.dataview.EVT_DATAVIEW_ITEM_EXPANDED, lambda event: log("expanded", view.GetItemText(event.Item)))
    bind(view, wx.dataview.EVT_DATAVIEW_ITEM_COLLAPSED, lambda event: log("collapsed", view.GetItemText(event.Item)))
    return filled(view)


def long():
    view = wx.ListBox(panel, choices=[f"Item {number}" for number in range(ITEMS)])
    return filled(bind(view, wx.EVT_LISTBOX, lambda event: log("chose", event.GetString())))


def table(rows=TABLE_ROWS, columns=3):
    view = wx.dataview.DataViewListCtrl(panel)
    for number in range(columns):
        view.AppendTextColumn(f"C{number}", width=100)
    for number in range(rows):
        view.AppendItem([f"R{number}C{each}" for each in range(columns)])

    def chosen():
        log("chose", view.GetTextValue(view.GetSelectedRow(), view.GetCurrentColumn().GetModelColumn()))

    return filled(bind(view, wx.dataview.EVT_DATAVIEW_SELECTION_CHANGED, lambda _: wx.CallAfter(chosen)))


def wide():
    return table(*WIDE)


def scrolled(parent, height, make_children):
    view = wx.ScrolledWindow(parent, size=(300 if parent is not panel else 400, height))
    view.SetScrollRate(0, 10)
    view.SetSizer(column(*make_children(view)))
    view.SetMinSize(view.GetSize())
    return view


def nested():
    def rows(view):
        return [button(f"Row {number}", parent=view) for number in range(30)]

    return column(scrolled(panel, 200, lambda view: [button("Top", parent=view), (1, 900), scrolled(view, 120, rows)]))


def menus():
    bar, file, context = wx.MenuBar(), menu("New", "Newer"), menu("Cut", "Copy")
    file.AppendSubMenu(menu("First", "Second"), "Recent")
    bar.Append(file, "File")
    bar.Append(menu("About"), "Help")
    window.SetMenuBar(bar)
    panel.Bind(wx.EVT_CONTEXT_MENU, lambda _: window.PopupMenu(context))
    return column(label("Pad"))


def submenus():
    context = menu("Rename")
    context.AppendSubMenu(menu("By name", "By size"), "Sort")
    panel.Bind(wx.EVT_CONTEXT_MENU, lambda _: window.PopupMenu(context))
    return row(
        bind(wx.Button(panel, label="Actions"), wx.EVT_BUTTON, lambda _: window.PopupMenu(context)), label("Pad")
    )


def ticks():
    view = wx.CheckListBox(panel, choices=SHOPPING)
    view.Check(len(SHOPPING) - 1)
    return filled(bind(view, wx.EVT_CHECKLISTBOX, lambda event: log(SHOPPING[event.Int], view.IsChecked(event.Int))))


def editor():
    view = wx.dataview.DataViewListCtrl(panel)
    view.AppendTextColumn("Item", mode=wx.dataview.DATAVIEW_CELL_EDITABLE)
    for name in SHOPPING:
        view.AppendItem([name])

    def edited(event):
        number = view.ItemToRow(event.Item)
        log("edited", number, view.GetTextValue(number, 0))

    return filled(bind(view, wx.dataview.EVT_DATAVIEW_ITEM_VALUE_CHANGED, edited))


def date():
    day, time = wx.adv.DatePickerCtrl(panel, style=wx.adv.DP_SHOWCENTURY), wx.adv.TimePickerCtrl(panel)
    bind(day, wx.adv.EVT_DATE_CHANGED, lambda event: log("Day", event.Date.FormatISODate()))
    bind(time, wx.adv.EVT_TIME_CHANGED, lambda event: log("Time", event.Date.Format("%H:%M")))
    return column(row(label("Day"), day), row(label("Time"), time), button("Done"))


def pickers():
    def picker(name, style, day, last=wx.DefaultDateTime):
        control = wx.adv.DatePickerCtrl(panel, style=style)
        control.SetValue(day)
        control.SetRange(wx.DefaultDateTime, last)
        bind(control, wx.adv.EVT_DATE_CHANGED, lambda event: log(name, event.Date.FormatISODate()))
        # Created last, so that wxWidgets relates it to the next picker.
        return row(label(name), control)

    app.locale = wx.Locale(wx.LANGUAGE_DEFAULT)
    either_way = wx.DateTime.FromDMY(1, wx.DateTime.Feb, 2003)
    return column(
        picker("Long", wx.adv.DP_SHOWCENTURY, either_way),
        picker("Short", wx.adv.DP_DROPDOWN, either_way),
        picker("Empty", wx.adv.DP_SHOWCENTURY | wx.adv.DP_ALLOWNONE, wx.DefaultDateTime),
        picker("Past", wx.adv.DP_SHOWCENTURY, either_way, wx.DateTime.FromDMY(4, wx.DateTime.Mar, 2020)),
        button("Done"),
    )


def document():
    return filled(wx.TextCtrl(panel, value=STORY, style=wx.TE_MULTILINE))


def splitter():
    panes = wx.SplitterWindow(panel, style=wx.SP_LIVE_UPDATE)
    panes.SplitVertically(label("Left", panes), label("Right", panes), 150)
    return filled(bind(panes, wx.EVT_SPLITTER_SASH_POS_CHANGED, lambda event: log("split", event.GetSashPosition())))


class Basket(wx.TextDropTarget):
    def OnDropText(self, _, __, text):
        log("dropped", text)
        return True


def drag():
    parcel, basket = (wx.Panel(panel, size=(200, 200)) for _ in range(2))
    for holder, text in [(parcel, "Parcel"), (basket, "Basket")]:
        label(text, holder)

    def start():
        source, data = wx.DropSource(parcel), wx.TextDataObject("parcel")
        source.SetData(data)
        source.DoDragDrop()

    parcel.Bind(wx.EVT_MOTION, lambda event: event.Dragging() and start())
    basket.SetDropTarget(Basket())
    return row(parcel, basket)


app = wx.App()
window = wx.Frame(None, title="Widgets", size=(500, 420))
panel = wx.Panel(window)
panel.SetSizer(globals()[sys.argv[1]]())
window.Show()
app.MainLoop()
