package hivesh;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The types of the arguments that reflect or reflect2 passes on. Hive converts none of them. */
final class Signature {
  private final List<Kind> kinds = new ArrayList<>();

  Signature(Request request) {
    for (int left = request.count(); left > 0; left--) kinds.add(request.kind());
  }

  Object[] readArguments(Request request) {
    Object[] arguments = new Object[kinds.size()];
    for (int i = 0; i < arguments.length; i++) arguments[i] = request.value();
    return arguments;
  }

  /** Hive passes an argument to a wider parameter, such as an Object, only in some methods. */
  Method find(Class<?> owner, String name, Predicate<Method> mayWiden) {
    Method best = null;
    int bestFit = -1;
    for (Method method : owner.getMethods()) {
      int fit = method.getName().equals(name) ? fit(method.getParameterTypes()) : -1;
      if (fit >= 0 && fit < kinds.size() && !mayWiden.test(method)) continue;
      if (fit > bestFit || fit >= 0 && fit == bestFit && best.isBridge()) {
        best = method;
        bestFit = fit;
      }
    }
    if (best == null) throw absent(owner, name);
    return best;
  }

  /** How many parameters have just the argument's type; negative if one cannot take it. */
  private int fit(Class<?>[] parameters) {
    if (parameters.length != kinds.size()) return -1;
    int exact = 0;
    for (int i = 0; i < parameters.length; i++) {
      Class<?> given = Primitives.plainClass(kinds.get(i));
      boolean unboxed =
          parameters[i].isPrimitive() && Primitives.kindOf(parameters[i]) == kinds.get(i);
      if (!unboxed && !parameters[i].isAssignableFrom(given)) return -1;
      if (unboxed || parameters[i] == given) exact++;
    }
    return exact;
  }

  private Failure absent(Class<?> owner, String name) {
    StringJoiner call = new StringJoiner(", ", name + "(", ")");
    for (Kind kind : kinds) call.add(kind.name().toLowerCase(Locale.ROOT));
    if (owner == Request.Printable.class) {
      return Failure.failed("there is no method " + call, "cast the value to STRING first");
    }
    TreeSet<String> near = new TreeSet<>();
    for (Method method : owner.getMethods()) {
      StringJoiner form = new StringJoiner(", ", method.getName() + "(", ")");
      for (Class<?> parameter : method.getParameterTypes()) form.add(parameter.getSimpleName());
      if (method.getName().equalsIgnoreCase(name)) near.add(form.toString());
    }
    String hint =
        near.isEmpty() ? "" : "no argument is converted; it has " + String.join(", ", near);
    return owner.getClassLoader() == Signature.class.getClassLoader()
        ? Failure.unsupported("hivesh's " + owner.getName() + " has no method " + call, hint)
        : Failure.failed(owner.getName() + " has no method " + call, hint);
  }
}
