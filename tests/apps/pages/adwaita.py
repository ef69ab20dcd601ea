"""libadwaita's own rows, dialog and toast, in a window with no title bar but its own."""

import sys

import gi

gi.require_version("Adw", "1")

from common import COLOURS, log
from pages.gtk4 import Pages

from gi.repository import Adw, Gtk


class AdwaitaPages(Pages):
    def do_activate(self):
        Adw.init()
        self.window = Adw.ApplicationWindow(application=self, title="Widgets", default_width=600, default_height=500)
        page = getattr(self, sys.argv[-1])()
        bar = [Gtk.PopoverMenuBar.new_from_model(self.get_menubar())] if self.get_menubar() else []
        self.toasts = Adw.ToastOverlay(child=page, vexpand=True)
        self.window.set_content(self.column(Adw.HeaderBar(), *bar, self.toasts))
        self.window.present()

    def labelled(self, text, field):
        if isinstance(field, Adw.PreferencesRow):
            field.set_title(text)
            group = Adw.PreferencesGroup(margin_start=18, margin_end=18)
            group.add(field)
            return group
        return super().labelled(text, field)

    def entry(self, name):
        if name != "Name":
            return super().entry(name)
        row = Adw.EntryRow()
        row.connect("changed", lambda _: log(name, row.get_text()))
        return row

    def combo(self, name, items):
        if items != COLOURS:
            return super().combo(name, items)
        row = Adw.ComboRow(model=Gtk.StringList.new(items))
        row.connect("notify::selected", lambda *_: log(name, items[row.get_selected()]))
        return row

    def open_dialog(self, _):
        # From libadwaita 1.5 a dialog lies inside its window.
        is_inside = hasattr(Adw, "AlertDialog")
        dialog = Adw.AlertDialog() if is_inside else Adw.MessageDialog(transient_for=self.window)
        dialog.set_heading("Question")
        dialog.add_response("OK", "OK")
        dialog.connect("response", lambda _, response: log("click", response))
        dialog.present(*([self.window] if is_inside else []))

    def rows(self):
        group = Adw.PreferencesGroup()
        for name in ["Margin", "Gap"]:
            row, spin = Adw.ActionRow(title=name), Gtk.SpinButton.new_with_range(0, 9, 1)
            spin.connect("value-changed", lambda spin, name=name: log(name, spin.get_value_as_int()))
            row.add_suffix(spin)
            group.add(row)
        return group

    def switch_rows(self, names):
        group = Adw.PreferencesGroup()
        for name in names:
            # Before libadwaita 1.4 each app puts a switch into a row itself.
            if hasattr(Adw, "SwitchRow"):
                row = switch = Adw.SwitchRow(title=name)
            else:
                switch = Gtk.Switch(valign=Gtk.Align.CENTER)
                row = Adw.ActionRow(title=name, activatable_widget=switch)
                row.add_suffix(switch)
            switch.connect("notify::active", lambda switch, _, name=name: log(name, switch.get_active()))
            group.add(row)
        return group

    def switches(self):
        return self.switch_rows(["Autosave", "Backups"])

    def settings(self):
        def show(_):
            is_inside = hasattr(Adw, "PreferencesDialog")
            dialog = Adw.PreferencesDialog() if is_inside else Adw.PreferencesWindow(transient_for=self.window)
            page = Adw.PreferencesPage()
            page.add(self.switch_rows(f"Option {number}" for number in range(30)))
            dialog.add(page)
            dialog.present(*([self.window] if is_inside else []))

        opener = Gtk.Button(label="Settings")
        opener.connect("clicked", show)
        return self.column(opener, Gtk.ScrolledWindow(child=Gtk.TextView(), vexpand=True))

    def toast(self):
        def show(_):
            toast = Adw.Toast(title="Deleted", button_label="Undo", timeout=0)
            toast.connect("button-clicked", lambda _: log("click", "Undo"))
            self.toasts.add_toast(toast)

        delete = Gtk.Button(label="Delete")
        delete.connect("clicked", show)
        beneath = self.button("Beneath", vexpand=True, valign=Gtk.Align.END, height_request=90)
        return self.column(delete, beneath)


AdwaitaPages().run()
