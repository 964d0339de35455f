package hivesh;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** A call of reflect2: a method of a value, with a result of the method's own type. */
final class Reflect2 implements Site {
  private final Signature signature;
  private final Method method;
  private final Kind result;

  /** Reads the value's kind, the method's name and the signature; writes the result type. */
  Reflect2(Request request, Reply reply) {
    Class<?> owner = Primitives.plainClass(request.kind());
    String name = request.text();
    signature = new Signature(request);
    method = signature.find(owner, name, each -> !Modifier.isStatic(each.getModifiers()));
    result = Primitives.kindOf(method.getReturnType());
    if (result == Kind.STRUCT || result == Kind.NONE || result == Kind.VOID) {
      throw Failure.failed(
          "Invalid return type " + method.getReturnType().getTypeName(),
          "the method must return one value of a type that Hive has");
    }
    reply.kind(result);
  }

  @Override
  public void run(Request request, Reply reply) throws IllegalAccessException {
    Object target = request.value();
    request.value(); // the method's name
    try {
      Primitives.write(result, method.invoke(target, signature.readArguments(request)), reply);
    } catch (InvocationTargetException wrapped) {
      throw Failure.failed(wrapped.getCause().toString(), "");
    } catch (IllegalArgumentException | NullPointerException unboxed) {
      throw Failure.failed("an argument is NULL, which " + method + " cannot take", "");
    }
  }
}
