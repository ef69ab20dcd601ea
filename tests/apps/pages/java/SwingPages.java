import java.awt.*;
import java.awt.datatransfer.*;
import java.awt.event.*;
import java.text.SimpleDateFormat;
import java.util.stream.IntStream;
import javax.swing.*;
import javax.swing.event.*;
import javax.swing.table.DefaultTableModel;
import javax.swing.text.JTextComponent;
import javax.swing.tree.DefaultMutableTreeNode;

/** The widget fixture in Swing. The argument is the page. */
public final class SwingPages {
  private final JFrame window = new JFrame("Widgets");

  public static void main(String[] args) {
    SwingUtilities.invokeLater(() -> new SwingPages().show(args[0]));
  }

  private void show(String page) {
    window.add(
        switch (page) {
          case "form" -> form();
          case "choices" -> choices();
          case "ranges" -> ranges();
          case "tree" -> tree();
          case "long" -> longList();
          case "table" -> table(60, 3);
          case "wide" -> table(4, 19);
          case "reversed" -> reversed(table(4, 19));
          case "nested" -> nested();
          case "menus" -> menus();
          case "submenus" -> submenus();
          case "ticks" -> ticks();
          case "editor" -> editor();
          case "date" -> date();
          case "mdi" -> mdi();
          case "splitter" -> splitter();
          case "document" -> scrolled(new JTextArea("The quick brown fox\njumps over the lazy dog\nand runs away"), 200);
          case "mnemonics" -> mnemonics();
          case "drag" -> drag();
          default -> throw new IllegalArgumentException(page);
        });
    window.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
    window.setSize(500, 400);
    window.setVisible(true);
  }

  private static String[] times(int count, String prefix) {
    return IntStream.range(0, count).mapToObj(number -> prefix + number).toArray(String[]::new);
  }

  private static JPanel row(Component... children) {
    JPanel row = new JPanel(new FlowLayout(FlowLayout.LEFT));
    for (Component child : children) row.add(child);
    return row;
  }

  private static Box column(Component... children) {
    Box column = Box.createVerticalBox();
    for (Component child : children) column.add(child);
    return column;
  }

  private static JPanel labelled(String text, JComponent field) {
    JLabel label = new JLabel(text);
    label.setLabelFor(field);
    return row(label, field);
  }

  private static JScrollPane scrolled(Component child, int height) {
    JScrollPane pane = new JScrollPane(child);
    pane.setPreferredSize(new Dimension(400, height));
    pane.getVerticalScrollBar().setUnitIncrement(16);
    return pane;
  }

  private static JButton button(String label, String... words) {
    JButton button = new JButton(label);
    button.addActionListener(event -> Log.log(("click " + label + " " + String.join(" ", words)).trim()));
    return button;
  }

  private static <T extends JTextComponent> T logging(String name, T field) {
    field.getDocument().addDocumentListener(new DocumentListener() {
      public void insertUpdate(DocumentEvent event) { Log.log(name, field.getText()); }
      public void removeUpdate(DocumentEvent event) { Log.log(name, field.getText()); }
      public void changedUpdate(DocumentEvent event) {}
    });
    return field;
  }

  private static JTextField entry(String name) {
    return logging(name, new JTextField(20));
  }

  private static JComboBox<String> combo(String name, String... items) {
    JComboBox<String> combo = new JComboBox<>(items);
    combo.addActionListener(event -> Log.log(name, combo.getSelectedItem()));
    return combo;
  }

  private static <T extends JComponent> T fill(T menu, String... labels) {
    for (String label : labels) {
      JMenuItem item = new JMenuItem(label);
      item.addActionListener(event -> Log.log("menu", label));
      menu.add(item);
    }
    return menu;
  }

  private void openDialog() {
    JDialog dialog = new JDialog(window, "Question", true);
    JButton ok = button("OK");
    ok.addActionListener(event -> dialog.dispose());
    dialog.add(ok);
    dialog.setSize(160, 80);
    dialog.setLocationRelativeTo(window);
    dialog.setVisible(true);
  }

  private JComponent form() {
    JButton press = button("Press me"), opener = new JButton("Open dialog");
    press.setToolTipText("A hint");
    opener.addActionListener(event -> openDialog());
    JCheckBox subscribe = new JCheckBox("Subscribe");
    subscribe.addItemListener(event -> Log.log("Subscribe", subscribe.isSelected() ? "True" : "False"));
    subscribe.addMouseListener(new MouseAdapter() {
      public void mouseEntered(MouseEvent event) { Log.log("enter Subscribe"); }
    });
    return column(
        row(press, subscribe, opener),
        labelled("Name", entry("Name")),
        labelled("Notes", logging("Notes", new JTextArea(3, 20))),
        row(new JLabel("Street:"), entry("Street")),
        row(column(new JLabel("City"), entry("City"))),
        row(new JLabel("Ann"), button("Edit", "Ann")),
        row(new JLabel("Bob"), button("Edit", "Bob")));
  }

  private JComponent choices() {
    JComboBox<String> font = combo("Font", "Sans", "Serif", "Mono");
    font.setEditable(true);
    JList<String> fruit = new JList<>(new String[] {"Apple", "Pear", "Plum"});
    fruit.addListSelectionListener(event -> Log.log("Fruit", String.join(",", fruit.getSelectedValuesList())));
    return column(
        labelled("Colour", combo("Colour", "Red", "Green", "Blue")),
        labelled("Number", combo("Number", times(100, "No. "))),
        labelled("Font", font),
        labelled("Fruit", fruit));
  }

  private JComponent ranges() {
    JSlider volume = new JSlider(0, 100, 10);
    volume.addChangeListener(event -> Log.log("Volume", volume.getValue()));
    JSpinner amount = new JSpinner(new SpinnerNumberModel(10, 0, 99, 1));
    amount.addChangeListener(event -> Log.log("Amount", amount.getValue()));
    JTabbedPane tabs = new JTabbedPane();
    for (String name : new String[] {"One", "Two"}) tabs.add(name, row(button("On " + name)));
    return column(labelled("Volume", volume), labelled("Amount", amount), tabs);
  }

  private JComponent tree() {
    DefaultMutableTreeNode root = new DefaultMutableTreeNode("Animals"), cats = new DefaultMutableTreeNode("Cats");
    root.add(cats);
    cats.add(new DefaultMutableTreeNode("Lion"));
    JTree tree = new JTree(root);
    tree.collapseRow(0);
    tree.addTreeExpansionListener(new TreeExpansionListener() {
      public void treeExpanded(TreeExpansionEvent event) { Log.log("expanded", event.getPath().getLastPathComponent()); }
      public void treeCollapsed(TreeExpansionEvent event) { Log.log("collapsed", event.getPath().getLastPathComponent()); }
    });
    return scrolled(tree, 200);
  }

  private JComponent longList() {
    JList<String> list = new JList<>(times(1000, "Item "));
    list.addListSelectionListener(event -> Log.log("chose", list.getSelectedValue()));
    return scrolled(list, 200);
  }

  private JComponent table(int rows, int columns) {
    JTable table = new JTable(rows, columns);
    for (int index = 0; index < rows * columns; index++)
      table.setValueAt("R" + index / columns + "C" + index % columns, index / columns, index % columns);
    if (columns > 3) table.setAutoResizeMode(JTable.AUTO_RESIZE_OFF);
    table.addMouseListener(new MouseAdapter() {
      public void mouseClicked(MouseEvent event) {
        Log.log("chose", table.getValueAt(table.rowAtPoint(event.getPoint()), table.columnAtPoint(event.getPoint())));
      }
    });
    return scrolled(table, 200);
  }

  private static JComponent reversed(JComponent component) {
    component.applyComponentOrientation(ComponentOrientation.RIGHT_TO_LEFT);
    return component;
  }

  private JComponent nested() {
    Box rows = column();
    for (String name : times(30, "Row ")) rows.add(button(name));
    return row(scrolled(column(button("Top"), Box.createVerticalStrut(900), narrow(scrolled(rows, 120))), 200));
  }

  private static JComponent narrow(JComponent component) {
    component.setPreferredSize(new Dimension(300, component.getPreferredSize().height));
    return row(component);
  }

  private JComponent menus() {
    JMenuBar bar = new JMenuBar();
    bar.add(fill(new JMenu("File"), "New", "Newer")).add(fill(new JMenu("Recent"), "First", "Second"));
    bar.add(fill(new JMenu("Help"), "About"));
    window.setJMenuBar(bar);
    JLabel pad = new JLabel("Pad");
    pad.setComponentPopupMenu(fill(new JPopupMenu(), "Cut", "Copy"));
    return pad;
  }

  private static JPopupMenu sortMenu() {
    JPopupMenu menu = fill(new JPopupMenu(), "Rename");
    menu.add(fill(new JMenu("Sort"), "By name", "By size"));
    return menu;
  }

  private JComponent submenus() {
    JLabel pad = new JLabel("Pad");
    pad.setComponentPopupMenu(sortMenu());
    JButton actions = new JButton("Actions");
    actions.addActionListener(event -> sortMenu().show(actions, 0, actions.getHeight()));
    return row(actions, pad);
  }

  private JComponent ticks() {
    Object[][] rows = {{false, "Milk"}, {false, "Eggs"}, {true, "Tea"}};
    DefaultTableModel model = new DefaultTableModel(rows, new String[] {"Done", "Item"}) {
      public Class<?> getColumnClass(int column) { return getValueAt(0, column).getClass(); }
    };
    model.addTableModelListener(event -> {
      int row = event.getFirstRow();
      Log.log(model.getValueAt(row, 1), (boolean) model.getValueAt(row, 0) ? "True" : "False");
    });
    return scrolled(new JTable(model), 200);
  }

  private JComponent editor() {
    DefaultTableModel model = new DefaultTableModel(new String[][] {{"Milk"}, {"Eggs"}}, new String[] {"Item"});
    model.addTableModelListener(event -> Log.log("edited", event.getFirstRow(), model.getValueAt(event.getFirstRow(), 0)));
    return scrolled(new JTable(model), 200);
  }

  private JComponent date() {
    JSpinner day = new JSpinner(new SpinnerDateModel());
    day.setEditor(new JSpinner.DateEditor(day, "yyyy-MM-dd"));
    day.addChangeListener(event -> Log.log("Day", new SimpleDateFormat("yyyy-MM-dd").format(day.getValue())));
    return column(labelled("Day", day), row(button("Done")));
  }

  private JComponent mdi() {
    JDesktopPane area = new JDesktopPane();
    int offset = 0;
    for (String name : new String[] {"Alpha", "Beta"}) {
      JInternalFrame child = new JInternalFrame(name);
      child.add(button("Save", name));
      child.setBounds(offset, offset, 300, 200);
      child.setVisible(true);
      area.add(child, 0);
      offset += 20;
    }
    return area;
  }

  private JComponent mnemonics() {
    JButton save = button("<html><b>Save</b></html>");
    save.setMnemonic('S');
    JTabbedPane tabs = new JTabbedPane();
    for (String name : new String[] {"<html><i>General</i>", "Details"}) tabs.addTab(name, new JPanel());
    return column(
        row(save, new JCheckBox("<html>Wrap"), button("snake_case"), new JLabel("<html><i>More</i>")),
        labelled("<html><b>Name</b>", entry("Name")),
        tabs);
  }

  private JComponent splitter() {
    JSplitPane pane = new JSplitPane(JSplitPane.HORIZONTAL_SPLIT, true, new JLabel("Left"), new JLabel("Right"));
    pane.setDividerLocation(150);
    pane.addPropertyChangeListener(JSplitPane.DIVIDER_LOCATION_PROPERTY, event -> Log.log("split", event.getNewValue()));
    return pane;
  }

  private JComponent drag() {
    JLabel parcel = new JLabel("Parcel"), basket = new JLabel("Basket");
    parcel.setTransferHandler(new TransferHandler() {
      public int getSourceActions(JComponent source) { return COPY; }
      protected Transferable createTransferable(JComponent source) { return new StringSelection("parcel"); }
    });
    parcel.addMouseMotionListener(new MouseAdapter() {
      public void mouseDragged(MouseEvent event) { parcel.getTransferHandler().exportAsDrag(parcel, event, TransferHandler.COPY); }
    });
    basket.setTransferHandler(new TransferHandler() {
      public boolean canImport(TransferSupport drop) { return true; }
      public boolean importData(TransferSupport drop) {
        try {
          Log.log("dropped", drop.getTransferable().getTransferData(DataFlavor.stringFlavor));
          return true;
        } catch (UnsupportedFlavorException | java.io.IOException error) {
          throw new IllegalStateException(error);
        }
      }
    });
    JPanel both = new JPanel(new GridLayout(1, 2));
    both.add(parcel);
    both.add(basket);
    return both;
  }
}
