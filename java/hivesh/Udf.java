package hivesh;

import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;

/** A call of a subclass of UDF, with an instance of its own. C chooses among its methods. */
final class Udf implements Site {
  private static final String OTHER_KINDS =
      "org\\.apache\\.hadoop\\.hive\\..*\\b(GenericUDF|GenericUDTF|\\w*UDAF\\w*)";

  private final Object instance;
  private final Method method;
  private final Class<?>[] classes;
  private final HiveType[] parameters;
  private final HiveType result;
  private final int argumentCount;

  /** Reads jars, class, the method's index and the number of arguments; writes the result type. */
  Udf(Request request, Reply reply) throws IOException {
    Class<?> udf = load(request);
    method = methods(udf).get(request.count());
    argumentCount = request.count();
    classes = method.getParameterTypes();
    parameters = parameters(method);
    result = new HiveType(method.getGenericReturnType());
    refuseWhatHiveCannotCall();
    try {
      instance = udf.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      throw Failure.thrown(
          "Unable to instantiate UDF implementation class " + udf.getName() + ": " + cause, cause);
    }
    method.setAccessible(true);
    result.describe(reply);
  }

  /** Writes whether equal calls give equal results, and the two texts of the description. */
  static void describe(Request request, Reply reply) throws IOException {
    Class<?> udf = load(request);
    UDFType habits = udf.getAnnotation(UDFType.class);
    Description description = udf.getAnnotation(Description.class);
    reply.flag(habits == null || habits.deterministic() && !habits.stateful());
    reply.text(description == null ? "" : description.value());
    reply.text(description == null ? "" : description.extended());
  }

  /** Writes for each method: whether it is variadic, and the types of its parameters. */
  static void listMethods(Request request, Reply reply) throws IOException {
    List<Method> methods = methods(load(request));
    reply.count(methods.size());
    for (Method method : methods) {
      reply.flag(isVariadic(method.getParameterTypes())).count(method.getParameterCount());
      for (HiveType parameter : parameters(method)) parameter.describe(reply);
    }
  }

  private static Class<?> load(Request request) throws IOException {
    Jars jars = Jars.of(request.texts());
    String name = request.text();
    Class<?> udf;
    try {
      udf = jars.find(name);
    } catch (NoClassDefFoundError missing) {
      refuseOtherKind(name, String.valueOf(missing.getMessage()).replace('/', '.'));
      throw missing;
    }
    for (Class<?> base = udf; base != null; base = base.getSuperclass()) {
      if (base != udf) refuseOtherKind(name, base.getName());
    }
    if (UDF.class.isAssignableFrom(udf)) return udf;
    throw Failure.failed("Class " + name + " does not implement UDF, GenericUDF, or UDAF", "");
  }

  private static void refuseOtherKind(String name, String base) {
    if (!base.matches(OTHER_KINDS)) return;
    throw Failure.unsupported(
        "Class " + name + " is a " + base.substring(base.lastIndexOf('.') + 1)
            + ", which Hive runs but hivesh does not support",
        "hivesh runs subclasses of org.apache.hadoop.hive.ql.exec.UDF");
  }

  /** In the JVM's order, which in Hive too decides between methods that fit equally well. */
  private static List<Method> methods(Class<?> udf) {
    List<Method> methods = new ArrayList<>();
    for (Method method : udf.getMethods()) {
      if (method.getName().equals("evaluate")) methods.add(method);
    }
    return methods;
  }

  /** Hive takes any array in the last place for `...`. */
  private static boolean isVariadic(Class<?>[] classes) {
    return classes.length > 0 && classes[classes.length - 1].isArray();
  }

  private static HiveType[] parameters(Method method) {
    Type[] types = method.getGenericParameterTypes();
    int last = types.length - 1;
    if (isVariadic(method.getParameterTypes())) {
      types[last] = types[last] instanceof GenericArrayType
          ? ((GenericArrayType) types[last]).getGenericComponentType()
          : method.getParameterTypes()[last].getComponentType();
    }
    HiveType[] parameters = new HiveType[types.length];
    for (int i = 0; i < types.length; i++) parameters[i] = new HiveType(types[i]);
    return parameters;
  }

  private void refuseWhatHiveCannotCall() {
    boolean open = result.isOpen();
    for (HiveType parameter : parameters) open |= parameter.kind != Kind.NONE && parameter.isOpen();
    if (open) throw cannotCall("Object cannot be a result, nor the item of a List or a Map");
    if (isVariadic(classes) && classes[classes.length - 1].getComponentType().isPrimitive()) {
      throw cannotCall("write Long... for long..., and BytesWritable for byte[]");
    }
  }

  private Failure cannotCall(String hint) {
    return Failure.failed("Hive cannot call " + method.toGenericString(), hint);
  }

  @Override
  public void run(Request request, Reply reply) throws IllegalAccessException {
    Object[] arguments = new Object[parameters.length];
    int fixed = isVariadic(classes) ? parameters.length - 1 : parameters.length;
    for (int i = 0; i < fixed; i++) {
      arguments[i] = parameters[i].adapt(request.value());
      if (arguments[i] == null && classes[i].isPrimitive()) {
        throw Failure.failed(
            unableTo("argument " + (i + 1) + " is NULL, which a Java " + classes[i] + " cannot be"),
            "declare the parameter as "
                + Primitives.plainClass(parameters[i].kind).getSimpleName());
      }
    }
    if (fixed < parameters.length) arguments[fixed] = readRest(request, fixed);
    try {
      result.write(method.invoke(instance, arguments), reply);
    } catch (InvocationTargetException wrapped) {
      throw Failure.thrown(unableTo(wrapped.getCause().getMessage()), wrapped.getCause());
    }
  }

  private Object[] readRest(Request request, int first) {
    Class<?> item = classes[first].getComponentType();
    Object[] rest = (Object[]) Array.newInstance(item, argumentCount - first);
    for (int i = 0; i < rest.length; i++) rest[i] = parameters[first].adapt(request.value());
    return rest;
  }

  private String unableTo(String why) {
    return "Unable to execute method " + method + ":" + why;
  }
}
