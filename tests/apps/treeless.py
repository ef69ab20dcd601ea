"""The fixture that has no accessibility tree, in Tk. The argument is the page."""

import sys
import tkinter as tk

from common import LATER_MS, SLIDE_INTERVAL_MS, SLIDE_STEPS, log

root = tk.Tk()
root.title("Painted")


def button(parent, text, *words, then=lambda: None, **options):
    return tk.Button(parent, text=text, command=lambda: (log("click", text, *words), then()), **options)


def ask():
    dialog = tk.Toplevel(root)
    dialog.title("Question")
    dialog.transient(root)
    button(dialog, "Yes, please", then=dialog.destroy).pack(padx=30, pady=20)
    dialog.grab_set()


def form():
    bar, file = tk.Menu(root), tk.Menu(root, tearoff=False)
    for name in ["New", "Print"]:
        file.add_command(label=name, underline=0, command=lambda name=name: log("menu", name))
    bar.add_cascade(label="File", underline=0, menu=file)
    root.config(menu=bar)
    status = tk.Label(root, text="Total: 18 items")
    status.grid(columnspan=3, pady=8)
    later = lambda: root.after(LATER_MS, lambda: status.config(text="Total: 19 items"))
    button(root, "Save").grid(row=1, column=0)
    button(root, "Save As").grid(row=1, column=1)
    button(root, "Later", then=later).grid(row=1, column=2)
    for row, name in enumerate(["Ann", "Bob"], 2):
        tk.Label(root, text=name).grid(row=row, column=0)
        button(root, "Edit", name).grid(row=row, column=1)
    button(root, "Ask", then=ask).grid(row=2, column=2)
    # Under the pointer it is too faint to be found, but it is still there.
    button(root, "Fading", activebackground="#d9d9d9", activeforeground="#bfbfbf").grid(row=3, column=2)
    entry = tk.Entry(root)
    entry.grid(columnspan=3, padx=20, pady=8)
    entry.bind("<Return>", lambda _: log("entry", entry.get()))
    entry.focus()


def styles():
    font = lambda pixels, *style: ("DejaVu Sans", -pixels, *style)
    for text, options in {
        "Light on dark": dict(fg="#eee", bg="#202020"),
        "Red on green": dict(fg="#e00000", bg="#00a000"),
        "Very small print": dict(font=font(9)),
        "Big Heading": dict(font=font(48, "bold")),
        "Quit Total": dict(font=font(28, "bold")),
        "Warning": dict(font=font(11)),
        "Slanted serif words": dict(font=("DejaVu Serif", -15, "italic")),
        "Underlined link": dict(font=font(14, "underline"), fg="blue"),
        "Tight border": dict(relief="solid", padx=2, pady=0),
        "A sentence that wraps over several short lines": dict(wraplength=130),
        "Größe ändern": {},
        "Сохранить файл": {},
    }.items():
        label = tk.Label(root, text=text, **options)
        label.bind("<Button-1>", lambda _, text=text: log("click", text))
        label.pack(padx=20, pady=8)


def repeats():
    text = tk.Text(root, width=30, height=20)
    bar = tk.Scrollbar(root, command=text.yview)
    text.insert("end", "same\n" * 80)
    text.config(yscrollcommand=bar.set, state="disabled")
    bar.pack(side="right", fill="y")
    text.pack()


def crowded():
    """A large window of 200 different labels, a third of which have a number."""
    words = (
        "open close print export filter sort merge split rename delete archive share review draft layer brush".split()
    )
    nouns = "file page image table report chart folder message contact invoice order project note".split()
    for index in range(200):
        text = f"{words[index % 16].title()} {nouns[index % 13]}{f' {index * 37}' if index % 3 == 0 else ''}"
        button(root, text).grid(row=index // 8, column=index % 8, sticky="ew")


def palette():
    button(root, "Paint").pack(padx=200, pady=(10, 300))
    tools = tk.Toplevel(root)
    tools.transient(root)
    button(tools, "Brush").pack()


def hover():
    middle = button(root, "Middle")
    middle.pack(padx=100, pady=100)
    for event in ["Enter", "Leave"]:
        middle.bind(f"<{event}>", lambda _, event=event: log(event))


def sliding():
    root.geometry("400x120")
    runner = button(root, "Runner")

    def slide(step=0):
        runner.place(x=step * 12, y=70)
        if step < SLIDE_STEPS:
            root.after(SLIDE_INTERVAL_MS, slide, step + 1)

    button(root, "Start", then=slide).place(x=10, y=10)


def shapes():
    """Three arrows on different backgrounds, and two lamps that differ only in their hue."""
    canvas = tk.Canvas(root, width=300, height=120, bg="white", highlightthickness=0)
    for index, colour in enumerate(["white", "#ffd0a0", "#80c0ff"]):
        x = index * 100
        canvas.create_rectangle(x, 0, x + 100, 60, fill=colour, width=0)
        canvas.create_polygon(x + 30, 10, x + 70, 30, x + 30, 50, fill="#203060")
        canvas.create_rectangle(x + 36, 26, x + 44, 34, fill="yellow", width=0)
    for index, colour in enumerate(["#d02000", "#008800"]):
        canvas.create_oval(index * 100 + 35, 75, index * 100 + 65, 105, fill=colour, width=0)
    canvas.bind("<Button-1>", lambda event: log("click", event.x // 100, event.y // 60))
    canvas.pack()


globals()[sys.argv[1]]()
root.mainloop()
