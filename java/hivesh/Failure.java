package hivesh;

/** Ends a request with a message for the user. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** JavaStatus of src/udf/bridge.h, in its order. */
  enum Status { DONE, FAILED, UNSUPPORTED }

  final Status status;
  final String hint;

  private Failure(Status status, String message, String hint) {
    super(message, null, false, false);
    this.status = status;
    this.hint = hint;
  }

  /** What fails in Hive too. The hint may be empty. */
  public static Failure failed(String message, String hint) {
    return new Failure(Status.FAILED, message, hint);
  }

  /** What would work in Hive. */
  public static Failure unsupported(String message, String hint) {
    return new Failure(Status.UNSUPPORTED, message, hint);
  }

  /** What users' code threw. Hive's message leaves out what and where, so the hint tells. */
  static Failure thrown(String message, Throwable cause) {
    String detail = String.valueOf(cause.getMessage());
    if (cause instanceof NoClassDefFoundError && !detail.contains(" ")) {
      return unsupported(
          message, "the class " + detail.replace('/', '.') + " is missing: ADD JAR its library");
    }
    if (cause instanceof LinkageError && detail.replace('/', '.').contains("org.apache.hadoop.")) {
      return unsupported(message, "hivesh has only the common members of Hive's classes");
    }
    if (cause instanceof ExceptionInInitializerError && cause.getCause() != null) {
      return failed(message, "a static initializer threw " + cause.getCause());
    }
    return failed(message, cause.getClass().getName() + place(cause));
  }

  /** Anything unforeseen, such as a class that cannot be linked. */
  static Failure of(Throwable cause) {
    return cause instanceof Failure ? (Failure) cause : thrown(cause.toString(), cause);
  }

  private static String place(Throwable cause) {
    for (StackTraceElement frame : cause.getStackTrace()) {
      if (frame.getClassName().startsWith("hivesh.")) break;
      if (!frame.getClassName().matches("(java|jdk|sun)\\..*")) return " at " + frame;
    }
    return "";
  }

  /** For what does not end the statement. Users' text cannot steer the terminal. */
  public static void warn(String message) {
    String brief = message.length() > 500 ? message.substring(0, 500) + "..." : message;
    System.err.println(brief.replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+", " "));
  }
}
