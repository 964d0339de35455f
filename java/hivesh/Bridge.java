package hivesh;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The one door from C: a request comes in as bytes, and a reply goes out. */
final class Bridge {
  /** JavaOperation of src/udf/bridge.h, in its order. */
  private enum Operation {
    RUN, CLOSE, DESCRIBE_UDF, LIST_METHODS, OPEN_UDF, OPEN_REFLECT, OPEN_REFLECT2, OPEN_XML
  }

  private static final Operation[] OPERATIONS = Operation.values();
  private static final Map<Integer, Site> sites = new ConcurrentHashMap<>();
  private static final AtomicInteger lastSite = new AtomicInteger();
  private static ClassLoader xmlLoader;

  private Bridge() {}

  static native boolean interruptRequested();

  /** Throws in another thread, as Thread.stop did. */
  static native void throwIn(Thread thread, Throwable cause);

  /** Called from C, once. Standard output is kept for rows. */
  static void start() throws IOException {
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, "UTF-8"));
    System.setOut(System.err);
    new Watchdog().start();
  }

  /** Called from C. */
  static byte[] call(byte[] message) {
    try {
      Reply reply = new Reply().count(Failure.Status.DONE.ordinal());
      answer(new Request(message), reply);
      return reply.toBytes();
    } catch (Throwable cause) {
      Failure failure = Failure.of(cause);
      Reply reply = new Reply().count(failure.status.ordinal());
      return reply.text(failure.getMessage()).text(failure.hint).toBytes();
    }
  }

  private static void answer(Request request, Reply reply) throws Throwable {
    Operation operation = OPERATIONS[request.count()];
    if (operation != Operation.RUN) Thread.interrupted(); // which stopping a call leaves set
    switch (operation) {
      case RUN: sites.get(request.count()).run(request, reply); break;
      case CLOSE: sites.remove(request.count()); break;
      case DESCRIBE_UDF: Udf.describe(request, reply); break;
      case LIST_METHODS: Udf.listMethods(request, reply); break;
      case OPEN_UDF: keep(new Udf(request, reply), reply); break;
      case OPEN_REFLECT: keep(new Reflect(request), reply); break;
      case OPEN_REFLECT2: keep(new Reflect2(request, reply), reply); break;
      case OPEN_XML: keep(openXml(request), reply); break;
    }
  }

  private static void keep(Site site, Reply reply) {
    int number = lastSite.incrementAndGet();
    sites.put(number, site);
    reply.count(number);
  }

  private static synchronized Site openXml(Request request) throws Throwable {
    File saxon = new File(request.text());
    String hint = "install it (Debian: libsaxonhe-java), or set SAXON_JAR to its jar";
    if (!saxon.isFile()) throw Failure.unsupported("Saxon-HE is not at " + saxon, hint);
    if (xmlLoader == null) {
      xmlLoader = ((Loader) Bridge.class.getClassLoader()).withSaxon(saxon.toURI().toURL());
    }
    try {
      Class<?> query = xmlLoader.loadClass("hivesh.xml.XmlQuery");
      return (Site) query.getConstructor(Request.class).newInstance(request);
    } catch (ClassNotFoundException absent) {
      throw Failure.unsupported("hivesh was built without Saxon-HE", "run make again");
    } catch (InvocationTargetException wrapped) {
      throw wrapped.getCause();
    }
  }
}
