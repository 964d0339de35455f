package hivesh;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** A call of reflect or java_method. The class and the method may change from row to row. */
final class Reflect implements Site {
  private final Jars jars;
  private final Signature signature;
  private Class<?> owner;
  private Object instance;
  private Method method;
  private boolean warned;

  Reflect(Request request) throws IOException {
    jars = Jars.of(request.texts());
    signature = new Signature(request);
  }

  @Override
  public void run(Request request, Reply reply) throws IOException {
    choose((String) request.value(), (String) request.value());
    Object[] arguments = signature.readArguments(request);
    String result = null;
    try {
      result = String.valueOf(method.invoke(instance, arguments));
    } catch (ReflectiveOperationException | RuntimeException failure) {
      Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
      if (cause instanceof NoClassDefFoundError) throw Failure.of(cause);
      if (!warned && !Bridge.interruptRequested()) {
        Failure.warn(
            "reflect gives NULL where " + method.getName() + " fails, first with " + cause);
      }
      warned = true;
    }
    Primitives.write(Kind.STRING, result, reply);
  }

  private void choose(String className, String methodName) throws IOException {
    if (owner == null || !owner.getName().equals(className)) {
      owner = jars.find(className);
      instance = instantiate(owner);
      method = null;
    }
    if (method == null || !method.getName().equals(methodName)) {
      method = signature.find(owner, methodName, each -> each.getReturnType() == String.class);
    }
  }

  /** Hive makes an instance even for a static method, and so cannot use some classes at all. */
  private static Object instantiate(Class<?> type) {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (NoSuchMethodException | RuntimeException absentOrSealed) {
      return null;
    } catch (ReflectiveOperationException failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      throw Failure.thrown(
          "Hive makes an instance of " + type.getName() + " first, which fails: " + cause, cause);
    }
  }
}
