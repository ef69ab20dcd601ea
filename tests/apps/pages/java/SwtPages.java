import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.*;
import org.eclipse.swt.dnd.*;
import org.eclipse.swt.layout.*;
import org.eclipse.swt.widgets.*;

/** The widget fixture in SWT. The argument is the page. */
public final class SwtPages {
  private final Shell window = new Shell();

  public static void main(String[] args) {
    new SwtPages().run(args[0]);
  }

  private void run(String page) {
    window.setText("Widgets");
    window.setLayout(new FillLayout());
    switch (page) {
      case "form" -> form();
      case "choices" -> choices();
      case "ranges" -> ranges();
      case "tree" -> tree();
      case "long" -> longList();
      case "table" -> table(60, 3, SWT.NONE);
      case "wide" -> table(4, 19, SWT.NONE);
      case "reversed" -> table(4, 19, SWT.RIGHT_TO_LEFT);
      case "nested" -> nested();
      case "menus" -> menus();
      case "submenus" -> submenus();
      case "ticks" -> ticks();
      case "editor" -> editor();
      case "date" -> date();
      case "splitter" -> splitter();
      case "document" -> new Text(window, SWT.MULTI).setText("The quick brown fox\njumps over the lazy dog\nand runs away");
      case "drag" -> drag();
      default -> throw new IllegalArgumentException(page);
    }
    window.setSize(500, 420);
    window.open();
    Display display = window.getDisplay();
    while (!window.isDisposed()) if (!display.readAndDispatch()) display.sleep();
  }

  private static String[] times(int count, String prefix) {
    return IntStream.range(0, count).mapToObj(number -> prefix + number).toArray(String[]::new);
  }

  private static Composite box(Composite parent, int direction) {
    Composite box = new Composite(parent, SWT.NONE);
    RowLayout layout = new RowLayout(direction);
    layout.center = direction == SWT.HORIZONTAL;
    layout.wrap = false;
    box.setLayout(layout);
    return box;
  }

  private static Label label(Composite parent, String text) {
    Label label = new Label(parent, SWT.NONE);
    label.setText(text);
    return label;
  }

  /** SWT relates a label to the control that is made next. */
  private static Composite labelled(Composite parent, String text) {
    return label(box(parent, SWT.HORIZONTAL), text).getParent();
  }

  private static Button button(Composite parent, String label, String... words) {
    Button button = new Button(parent, SWT.PUSH);
    button.setText(label);
    button.addListener(SWT.Selection, event -> Log.log(("click " + label + " " + String.join(" ", words)).trim()));
    return button;
  }

  private static void entry(Composite parent, String name, int style) {
    Text field = new Text(parent, SWT.BORDER | style);
    field.setLayoutData(new RowData(200, style == SWT.MULTI ? 50 : SWT.DEFAULT));
    field.addListener(SWT.Modify, event -> Log.log(name, field.getText()));
  }

  private static void combo(Composite parent, String name, int style, String... items) {
    Combo combo = new Combo(labelled(parent, name), style);
    combo.setItems(items);
    combo.select(0);
    combo.addListener(SWT.Selection, event -> Log.log(name, combo.getText()));
  }

  private static Menu fill(Menu menu, String... labels) {
    for (String label : labels) {
      MenuItem item = new MenuItem(menu, SWT.PUSH);
      item.setText(label);
      item.addListener(SWT.Selection, event -> Log.log("menu", label));
    }
    return menu;
  }

  private static Menu submenu(Menu parent, String title, String... labels) {
    MenuItem item = new MenuItem(parent, SWT.CASCADE);
    item.setText(title);
    item.setMenu(fill(new Menu(item), labels));
    return item.getMenu();
  }

  private void openDialog() {
    Shell dialog = new Shell(window, SWT.DIALOG_TRIM | SWT.APPLICATION_MODAL);
    dialog.setText("Question");
    dialog.setLayout(new FillLayout());
    button(dialog, "OK").addListener(SWT.Selection, event -> dialog.close());
    dialog.setSize(160, 80);
    dialog.open();
  }

  private void form() {
    Composite column = box(window, SWT.VERTICAL), top = box(column, SWT.HORIZONTAL);
    button(top, "Press me").setToolTipText("A hint");
    Button subscribe = new Button(top, SWT.CHECK), opener = new Button(top, SWT.PUSH);
    subscribe.setText("Subscribe");
    subscribe.addListener(SWT.Selection, event -> Log.log("Subscribe", subscribe.getSelection() ? "True" : "False"));
    subscribe.addListener(SWT.MouseEnter, event -> Log.log("enter Subscribe"));
    opener.setText("Open dialog");
    opener.addListener(SWT.Selection, event -> openDialog());
    entry(labelled(column, "Name"), "Name", SWT.SINGLE);
    entry(labelled(column, "Notes"), "Notes", SWT.MULTI);
    entry(labelled(column, "Street"), "Street", SWT.SINGLE);
    label(column, "City");
    entry(box(column, SWT.HORIZONTAL), "City", SWT.SINGLE);
    for (String name : new String[] {"Ann", "Bob"}) button(labelled(column, name), "Edit", name);
  }

  private void choices() {
    Composite column = box(window, SWT.VERTICAL);
    combo(column, "Colour", SWT.READ_ONLY, "Red", "Green", "Blue");
    combo(column, "Number", SWT.READ_ONLY, times(100, "No. "));
    combo(column, "Font", SWT.DROP_DOWN, "Sans", "Serif", "Mono");
    List fruit = new List(labelled(column, "Fruit"), SWT.MULTI | SWT.BORDER);
    fruit.setItems("Apple", "Pear", "Plum");
    fruit.addListener(SWT.Selection, event -> Log.log("Fruit", String.join(",", fruit.getSelection())));
  }

  private void ranges() {
    Composite column = box(window, SWT.VERTICAL);
    Scale volume = new Scale(labelled(column, "Volume"), SWT.HORIZONTAL);
    volume.setLayoutData(new RowData(200, SWT.DEFAULT));
    volume.setSelection(10);
    volume.addListener(SWT.Selection, event -> Log.log("Volume", volume.getSelection()));
    Spinner amount = new Spinner(labelled(column, "Amount"), SWT.BORDER);
    amount.setValues(10, 0, 99, 0, 1, 10);
    amount.addListener(SWT.Modify, event -> Log.log("Amount", amount.getSelection()));
    TabFolder tabs = new TabFolder(column, SWT.NONE);
    for (String name : new String[] {"One", "Two"}) {
      TabItem tab = new TabItem(tabs, SWT.NONE);
      tab.setText(name);
      tab.setControl(button(tabs, "On " + name));
    }
  }

  private void tree() {
    Tree tree = new Tree(window, SWT.NONE);
    TreeItem animals = new TreeItem(tree, SWT.NONE), cats = new TreeItem(animals, SWT.NONE);
    animals.setText("Animals");
    cats.setText("Cats");
    new TreeItem(cats, SWT.NONE).setText("Lion");
    tree.addListener(SWT.Expand, event -> Log.log("expanded", ((Item) event.item).getText()));
    tree.addListener(SWT.Collapse, event -> Log.log("collapsed", ((Item) event.item).getText()));
  }

  private void longList() {
    List list = new List(window, SWT.V_SCROLL);
    list.setItems(times(1000, "Item "));
    list.addListener(SWT.Selection, event -> Log.log("chose", list.getSelection()[0]));
  }

  private void table(int rows, int columns, int style) {
    Table table = new Table(window, SWT.FULL_SELECTION | style);
    table.setHeaderVisible(true);
    for (String title : times(columns, "C")) {
      TableColumn column = new TableColumn(table, SWT.NONE);
      column.setText(title);
      column.setWidth(100);
    }
    for (String row : times(rows, "R")) new TableItem(table, SWT.NONE).setText(times(columns, row + "C"));
    table.addListener(SWT.MouseDown, event -> {
      for (TableItem item : table.getItems())
        for (int column = 0; column < columns; column++)
          if (item.getBounds(column).contains(event.x, event.y)) Log.log("chose", item.getText(column));
    });
  }

  private static Composite scrolled(Composite parent) {
    ScrolledComposite view = new ScrolledComposite(parent, SWT.V_SCROLL);
    Composite content = box(view, SWT.VERTICAL);
    view.setContent(content);
    return content;
  }

  private void nested() {
    Composite outer = scrolled(window);
    button(outer, "Top");
    label(outer, "").setLayoutData(new RowData(10, 900));
    Composite inner = scrolled(outer);
    inner.getParent().setLayoutData(new RowData(300, 120));
    for (String name : times(30, "Row ")) button(inner, name);
    inner.pack();
    outer.pack();
  }

  private void menus() {
    Menu bar = new Menu(window, SWT.BAR);
    submenu(submenu(bar, "File", "New", "Newer"), "Recent", "First", "Second");
    submenu(bar, "Help", "About");
    window.setMenuBar(bar);
    Label pad = label(window, "Pad");
    pad.setMenu(fill(new Menu(pad), "Cut", "Copy"));
  }

  private void submenus() {
    Composite row = box(window, SWT.HORIZONTAL);
    Button actions = new Button(row, SWT.PUSH);
    actions.setText("Actions");
    Menu menu = fill(new Menu(window), "Rename");
    submenu(menu, "Sort", "By name", "By size");
    actions.addListener(SWT.Selection, event -> menu.setVisible(true));
    label(row, "Pad").setMenu(menu);
  }

  private void ticks() {
    Table table = new Table(window, SWT.CHECK);
    for (String name : new String[] {"Milk", "Eggs", "Tea"}) new TableItem(table, SWT.NONE).setText(name);
    table.getItem(2).setChecked(true);
    table.addListener(SWT.Selection, event -> {
      TableItem item = (TableItem) event.item;
      if (event.detail == SWT.CHECK) Log.log(item.getText(), item.getChecked() ? "True" : "False");
    });
  }

  private void editor() {
    Table table = new Table(window, SWT.FULL_SELECTION);
    for (String name : new String[] {"Milk", "Eggs", "Tea"}) new TableItem(table, SWT.NONE).setText(name);
    TableEditor editor = new TableEditor(table);
    editor.grabHorizontal = true;
    table.addListener(SWT.DefaultSelection, opened -> {
      TableItem item = (TableItem) opened.item;
      Text field = new Text(table, SWT.NONE);
      field.setText(item.getText());
      field.addListener(SWT.DefaultSelection, entered -> {
        item.setText(field.getText());
        Log.log("edited", table.indexOf(item), item.getText());
        field.dispose();
      });
      editor.setEditor(field, item, 0);
      field.setFocus();
    });
  }

  private void date() {
    Composite column = box(window, SWT.VERTICAL);
    DateTime day = new DateTime(labelled(column, "Day"), SWT.DATE);
    DateTime time = new DateTime(labelled(column, "Time"), SWT.TIME | SWT.SHORT);
    day.addListener(SWT.Selection, event ->
        Log.log("Day %d-%02d-%02d".formatted(day.getYear(), day.getMonth() + 1, day.getDay())));
    time.addListener(SWT.Selection, event -> Log.log("Time %02d:%02d".formatted(time.getHours(), time.getMinutes())));
    button(column, "Done");
  }

  private void splitter() {
    SashForm panes = new SashForm(window, SWT.HORIZONTAL);
    Label left = label(panes, "Left");
    label(panes, "Right");
    panes.setWeights(3, 7);
    left.addListener(SWT.Resize, event -> Log.log("split", left.getSize().x));
  }

  private void drag() {
    DragSource source = new DragSource(label(window, "Parcel"), DND.DROP_COPY);
    source.setTransfer(TextTransfer.getInstance());
    source.addDragListener(new DragSourceAdapter() {
      public void dragSetData(DragSourceEvent event) { event.data = "parcel"; }
    });
    DropTarget target = new DropTarget(label(window, "Basket"), DND.DROP_COPY | DND.DROP_DEFAULT);
    target.setTransfer(TextTransfer.getInstance());
    target.addDropListener(new DropTargetAdapter() {
      public void dragEnter(DropTargetEvent event) { event.detail = DND.DROP_COPY; }
      public void drop(DropTargetEvent event) { Log.log("dropped", event.data); }
    });
  }
}
