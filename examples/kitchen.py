"""A small Tk app. Tk has no accessibility tree, so its test goes by what is on the screen."""

import tkinter as tk

PRICES = {"Noodles": 9, "Dumplings": 12, "Pancakes": 7}

root = tk.Tk()
root.title("Kitchen")
order = []
total = tk.Label(root, text="Nothing ordered")


def add(dish):
    order.append(dish)
    total.config(text=f"Total: {sum(PRICES[each] for each in order)} euros")


def send():
    print(f"{note.get()}: {', '.join(order)}")
    root.destroy()


for row, dish in enumerate(PRICES):
    tk.Label(root, text=dish).grid(row=row, column=0, padx=20, sticky="w")
    tk.Button(root, text="Add", command=lambda dish=dish: add(dish)).grid(row=row, column=1, padx=20, pady=4)
total.grid(columnspan=2, pady=8)
note = tk.Entry(root)
note.grid(columnspan=2, padx=20)
note.focus()
tk.Button(root, text="Send order", command=send).grid(columnspan=2, pady=12)
root.mainloop()
