package hivesh;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Loads classes from the jars of ADD JAR, and says why one cannot be loaded. */
final class Jars extends URLClassLoader {
  /** The version of a class file, less this, is the version of Java that it needs. */
  private static final int CLASS_VERSION_OFFSET = 44;

  private static Jars latest = new Jars();

  private final List<File> files = new ArrayList<>();
  private final List<String> stamps = new ArrayList<>();

  private Jars() {
    super(new URL[0], Jars.class.getClassLoader());
  }

  /** Classes and their static fields last until a jar is deleted or rebuilt. */
  static synchronized Jars of(List<String> paths) throws IOException {
    int kept = 0;
    while (kept < Math.min(paths.size(), latest.stamps.size())
        && latest.stamps.get(kept).equals(stamp(new File(paths.get(kept))))) {
      kept++;
    }
    if (kept < latest.stamps.size()) {
      latest.close();
      latest = new Jars();
    }
    for (String path : paths.subList(latest.files.size(), paths.size())) latest.add(new File(path));
    Thread.currentThread().setContextClassLoader(latest);
    return latest;
  }

  private static String stamp(File file) {
    return file + " " + file.length() + " " + file.lastModified();
  }

  private void add(File file) throws IOException {
    files.add(file);
    stamps.add(stamp(file));
    addURL(file.toURI().toURL());
  }

  Class<?> find(String name) throws IOException {
    try {
      return Class.forName(name, true, this);
    } catch (UnsupportedClassVersionError tooNew) {
      throw tooNew(tooNew.getMessage().split(" ")[0]);
    } catch (ClassNotFoundException absent) {
      if (name.matches("org\\.apache\\.(hadoop|hive|commons)\\..*")) {
        throw Failure.unsupported(
            "Class " + name + " not found: hivesh lacks the libraries that come with Hive",
            "call a built-in function by its own name, or ADD JAR the library");
      }
      throw Failure.failed("Class " + name + " not found", whyAbsent(name));
    }
  }

  private Failure tooNew(String path) throws IOException {
    int running = (int) Double.parseDouble(System.getProperty("java.class.version"));
    try (InputStream file = getResourceAsStream(path + ".class")) {
      int needed = (int) (new DataInputStream(file).readLong() & 0xFFFF); // ends the header
      return Failure.failed(
          "Class " + path.replace('/', '.') + " was compiled for Java "
              + (needed - CLASS_VERSION_OFFSET) + ", but this is Java "
              + (running - CLASS_VERSION_OFFSET),
          "compile it with javac --release " + (running - CLASS_VERSION_OFFSET)
              + ", or set JAVA_HOME to a newer Java");
    }
  }

  private String whyAbsent(String name) {
    String hint = files.isEmpty() ? "no jar has been added: use ADD JAR" : "";
    for (File file : files) {
      if (file.isDirectory()) continue;
      try (ZipFile jar = new ZipFile(file)) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          if (!entry.getName().endsWith(".class")) continue;
          String other = entry.getName().replaceAll("\\.class$", "").replace('/', '.');
          if (other.equals(name)) return file + " is damaged";
          if (other.equalsIgnoreCase(name)) return "did you mean " + other + "?";
          if (simple(other).equalsIgnoreCase(simple(name))) hint = "did you mean " + other + "?";
        }
      } catch (IOException | IllegalArgumentException damage) {
        hint = file + " is damaged, or no jar: " + damage.getMessage();
      }
    }
    return hint;
  }

  private static String simple(String name) {
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
  }
}
