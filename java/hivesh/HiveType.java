package hivesh;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The Hive type that a Java type stands for, and the way of values between the two. */
final class HiveType {
  private static final int MAX_DEPTH = 8;

  final Kind kind;
  private final boolean writable;
  /** The element; the key and the value; or the fields' types. */
  private final List<HiveType> parts = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();

  HiveType(Type type) {
    this(type, 0);
  }

  /** As in Hive, any class that is not known is a struct of its fields, even a raw List. */
  private HiveType(Type type, int depth) {
    if (depth > MAX_DEPTH) throw Failure.failed(type + " nests without end", "");
    boolean generic = type instanceof ParameterizedType;
    Type erased = generic ? ((ParameterizedType) type).getRawType() : type;
    Class<?> raw = erased instanceof Class ? (Class<?>) erased : Object.class;
    writable = Primitives.isWritable(raw);
    if (generic && (List.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw))) {
      kind = List.class.isAssignableFrom(raw) ? Kind.ARRAY : Kind.MAP;
      for (Type part : ((ParameterizedType) type).getActualTypeArguments()) {
        parts.add(new HiveType(part, depth + 1));
      }
      if (parts.size() != (kind == Kind.ARRAY ? 1 : 2)) throw unsupported(type);
    } else {
      kind = Primitives.kindOf(raw);
      if (kind == Kind.STRUCT) addFields(raw, depth);
    }
  }

  private static Failure unsupported(Type type) {
    return Failure.unsupported(
        "hivesh has no Hive type for " + type.getTypeName(),
        "use String, a number, their Writables, a List or a Map");
  }

  private void addFields(Class<?> struct, int depth) {
    if (struct == null) return;
    addFields(struct.getSuperclass(), depth);
    for (Field field : struct.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers())) continue;
      if (struct.getName().startsWith("java.")) throw unsupported(struct);
      field.setAccessible(true);
      fields.add(field);
      parts.add(new HiveType(field.getGenericType(), depth + 1));
    }
  }

  /** Whether Object occurs in it. */
  boolean isOpen() {
    for (HiveType part : parts) {
      if (part.isOpen()) return true;
    }
    return kind == Kind.NONE;
  }

  void describe(Reply reply) {
    reply.kind(kind);
    if (kind == Kind.STRUCT) reply.count(fields.size());
    for (int i = 0; i < parts.size(); i++) {
      if (kind == Kind.STRUCT) reply.text(fields.get(i).getName().toLowerCase(Locale.ROOT));
      parts.get(i).describe(reply);
    }
  }

  /** From the plain form that Request gives. */
  Object adapt(Object value) {
    if (value == null) return null;
    if (kind == Kind.ARRAY) {
      List<Object> items = new ArrayList<>();
      for (Object item : (List<?>) value) items.add(parts.get(0).adapt(item));
      return items;
    }
    if (kind == Kind.MAP) {
      Map<Object, Object> pairs = new LinkedHashMap<>();
      for (Map.Entry<?, ?> pair : ((Map<?, ?>) value).entrySet()) {
        pairs.put(parts.get(0).adapt(pair.getKey()), parts.get(1).adapt(pair.getValue()));
      }
      return pairs;
    }
    if (kind == Kind.STRUCT) throw Failure.unsupported("hivesh passes no struct to a UDF", "");
    return writable ? Primitives.wrap(kind, value) : value;
  }

  void write(Object value, Reply reply) throws IllegalAccessException {
    if (value != null && kind == Kind.ARRAY) {
      Object[] items = ((List<?>) value).toArray();
      reply.kind(kind).count(items.length);
      for (Object item : items) parts.get(0).write(item, reply);
    } else if (value != null && kind == Kind.MAP) {
      List<Map.Entry<?, ?>> pairs = new ArrayList<>(((Map<?, ?>) value).entrySet());
      reply.kind(kind).count(pairs.size());
      for (Map.Entry<?, ?> pair : pairs) {
        parts.get(0).write(pair.getKey(), reply);
        parts.get(1).write(pair.getValue(), reply);
      }
    } else if (value != null && kind == Kind.STRUCT) {
      reply.kind(kind).count(fields.size());
      for (int i = 0; i < fields.size(); i++) parts.get(i).write(fields.get(i).get(value), reply);
    } else {
      Primitives.write(kind, writable ? Primitives.unwrap(kind, value) : value, reply);
    }
  }
}
