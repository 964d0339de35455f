package hivesh;

/** One call in a statement, on one thread. */
public interface Site {
  /** Reads the arguments of a row, and writes the result. */
  void run(Request arguments, Reply result) throws Exception;
}
