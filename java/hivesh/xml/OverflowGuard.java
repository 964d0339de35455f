package hivesh.xml;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/**
 * Saxon 9.9 prints a stack overflow while the stack is still full. That floods the terminal, and
 * breaks for good any class of the JDK that it is first to use. So while a query runs, standard
 * error throws the overflow on instead.
 */
final class OverflowGuard extends PrintStream {
  static final ThreadLocal<Boolean> active = new ThreadLocal<>();

  static {
    new Error().printStackTrace(new PrintStream(new ByteArrayOutputStream())); // loads its classes
    System.setErr(new OverflowGuard(System.err));
  }

  private final PrintStream errors;

  private OverflowGuard(PrintStream errors) {
    super(errors, true);
    this.errors = errors;
  }

  @Override
  public void println(Object line) {
    if (line instanceof StackOverflowError && active.get() != null) throw (StackOverflowError) line;
    errors.println(line);
  }
}
