package hivesh;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * Loads the jar that the program carries in memory. C defines this class by itself, so it can use
 * no other of ours, nor an inner one.
 */
public final class Loader extends URLClassLoader {
  private static final String XML_FOLDER = "hivesh/xml/";

  private final Map<String, byte[]> files;

  private Loader(Map<String, byte[]> files, URL[] jars, ClassLoader parent) {
    super(jars, parent);
    this.files = files;
  }

  /** Called from C. */
  static Class<?> loadBridge(byte[] jar) throws IOException, ClassNotFoundException {
    Map<String, byte[]> files = new HashMap<>();
    ZipInputStream entries = new ZipInputStream(new ByteArrayInputStream(jar));
    byte[] block = new byte[8192];
    for (ZipEntry entry; (entry = entries.getNextEntry()) != null; ) {
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      for (int count; (count = entries.read(block)) > 0; ) content.write(block, 0, count);
      files.put(entry.getName(), content.toByteArray());
    }
    return new Loader(files, new URL[0], getSystemClassLoader()).loadClass("hivesh.Bridge");
  }

  /** The loader of hivesh.xml. It is a child, so that users' jars never see Saxon. */
  public ClassLoader withSaxon(URL saxon) {
    return new Loader(files, new URL[] {saxon}, this);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String path = name.replace('.', '/').concat(".class");
    byte[] code = files.get(path);
    boolean hasSaxon = getParent() instanceof Loader;
    if (code == null || path.startsWith(XML_FOLDER) != hasSaxon) return super.findClass(name);
    return defineClass(name, code, 0, code.length);
  }
}
