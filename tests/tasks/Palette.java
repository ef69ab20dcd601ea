import java.nio.file.*;
import javafx.scene.Scene;
import javafx.scene.control.*;
import javafx.scene.layout.VBox;
import javafx.stage.*;

/** A window of JavaFX with a menu, which opens a modeless tool window. */
public class Palette extends javafx.application.Application {
  static Button button(String text) {
    Button button = new Button(text);
    button.setOnAction(event -> {
      try {
        Files.writeString(Path.of("events.log"), text + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      } catch (java.io.IOException error) {
        throw new java.io.UncheckedIOException(error);
      }
    });
    return button;
  }

  public void start(Stage main) {
    Stage tools = new Stage(StageStyle.UTILITY);
    tools.initOwner(main);
    tools.setTitle("Tools");
    tools.setScene(new Scene(new VBox(button("Eraser")), 160, 100));
    MenuItem toolbox = new MenuItem("Toolbox");
    toolbox.setOnAction(event -> tools.show());
    MenuBar bar = new MenuBar(new Menu("Window", null, new Menu("Panels", null, toolbox)));
    main.setTitle("Canvas");
    main.setScene(new Scene(new VBox(40, bar, button("Publish")), 600, 400));
    main.show();
  }

  public static void main(String[] args) {
    launch(Palette.class, args);
  }
}
