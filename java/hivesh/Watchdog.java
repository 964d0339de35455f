package hivesh;

import java.util.Map;

/** After Ctrl-C, stops Java code that does not return by itself. */
final class Watchdog extends Thread {
  private static final int TICK_MILLISECONDS = 100;
  /** A class whose initializer is stopped stays broken, so one is given this many ticks. */
  private static final int TICKS_FOR_INITIALIZERS = 20;

  Watchdog() {
    super("hivesh watchdog");
    setDaemon(true);
  }

  @Override
  public void run() {
    for (int ticks = 0; ; ticks = Bridge.interruptRequested() ? ticks + 1 : 0) {
      if (ticks > 0) stopCalls(ticks > TICKS_FOR_INITIALIZERS);
      try {
        sleep(TICK_MILLISECONDS);
      } catch (InterruptedException byUsersCode) {
        continue;
      }
    }
  }

  private static void stopCalls(boolean evenInitializers) {
    for (Map.Entry<Thread, StackTraceElement[]> thread : getAllStackTraces().entrySet()) {
      boolean inCall = thread.getValue().length >= 1024; // such a trace has lost its outer frames
      boolean initializing = false;
      for (StackTraceElement frame : thread.getValue()) {
        inCall |= frame.getClassName().equals(Bridge.class.getName());
        initializing |= frame.getMethodName().equals("<clinit>");
      }
      if (inCall && thread.getKey() != currentThread() && (evenInitializers || !initializing)) {
        Bridge.throwIn(thread.getKey(), new Error("stopped by Ctrl-C"));
      }
    }
  }
}
