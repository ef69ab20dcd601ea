"""A window of FLTK with a menu, which opens a tool window. That is modal if the argument says so."""

import sys

import fltk


def log(widget):
    with open("events.log", "a") as events:
        print(widget.label(), file=events)


main = fltk.Fl_Window(600, 400, "Canvas")
bar = fltk.Fl_Menu_Bar(0, 0, 600, 28)
publish = fltk.Fl_Button(10, 70, 100, 28, "Publish")
main.end()
tools = fltk.Fl_Window(160, 100, "Tools")
eraser = fltk.Fl_Button(10, 10, 100, 28, "Eraser")
tools.end()
(tools.set_modal if "modal" in sys.argv else tools.set_non_modal)()
bar.add("Window/Panels/Toolbox", 0, lambda _: tools.show())
for button in publish, eraser:
    button.callback(log)
main.show()
fltk.Fl.run()
