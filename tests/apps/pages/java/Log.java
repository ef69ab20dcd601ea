import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Adds a line to the log in the home folder, as the other fixtures do. */
final class Log {
  static void log(Object... words) {
    String line = Arrays.stream(words).map(String::valueOf).collect(Collectors.joining(" ")).replace("\n", "\\n");
    try {
      Path file = Path.of(System.getProperty("user.home"), "events.log");
      Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
