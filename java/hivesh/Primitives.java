package hivesh;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** The classes that stand for Hive's single values: a plain one and a Writable for each. */
public final class Primitives {
  private static final Map<Class<?>, Kind> KINDS = new HashMap<>();
  private static final Map<Kind, Class<?>> PLAIN = new HashMap<>();

  static {
    add(Kind.NONE, Object.class);
    add(Kind.VOID, Void.class, void.class);
    add(Kind.BOOLEAN, Boolean.class, boolean.class, BooleanWritable.class);
    add(Kind.TINYINT, Byte.class, byte.class, ByteWritable.class);
    add(Kind.SMALLINT, Short.class, short.class, ShortWritable.class);
    add(Kind.INT, Integer.class, int.class, IntWritable.class);
    add(Kind.BIGINT, Long.class, long.class, LongWritable.class);
    add(Kind.FLOAT, Float.class, float.class, FloatWritable.class);
    add(Kind.DOUBLE, Double.class, double.class, DoubleWritable.class);
    add(Kind.DECIMAL, HiveDecimal.class, HiveDecimalWritable.class);
    add(Kind.STRING, String.class, Text.class);
    add(Kind.BINARY, byte[].class, BytesWritable.class);
    add(Kind.DATE, Date.class, DateWritableV2.class);
    add(Kind.TIMESTAMP, Timestamp.class, TimestampWritableV2.class);
  }

  private Primitives() {}

  private static void add(Kind kind, Class<?>... classes) {
    PLAIN.put(kind, classes[0]);
    for (Class<?> each : classes) KINDS.put(each, kind);
  }

  /** STRUCT for any other class. */
  static Kind kindOf(Class<?> type) {
    return KINDS.getOrDefault(type, Kind.STRUCT);
  }

  /** The class of what Request gives. */
  static Class<?> plainClass(Kind kind) {
    return PLAIN.getOrDefault(kind, Request.Printable.class);
  }

  static boolean isWritable(Class<?> type) {
    return KINDS.containsKey(type) && Writable.class.isAssignableFrom(type);
  }

  static Writable wrap(Kind kind, Object plain) {
    switch (kind) {
      case BOOLEAN: return new BooleanWritable((Boolean) plain);
      case TINYINT: return new ByteWritable((Byte) plain);
      case SMALLINT: return new ShortWritable((Short) plain);
      case INT: return new IntWritable((Integer) plain);
      case BIGINT: return new LongWritable((Long) plain);
      case FLOAT: return new FloatWritable((Float) plain);
      case DOUBLE: return new DoubleWritable((Double) plain);
      case DECIMAL: return new HiveDecimalWritable((HiveDecimal) plain);
      case BINARY: return new BytesWritable((byte[]) plain);
      case DATE: return new DateWritableV2((Date) plain);
      case TIMESTAMP: return new TimestampWritableV2((Timestamp) plain);
      default: return new Text((String) plain);
    }
  }

  /** A Text stays as it is, since its bytes need not be UTF-8. */
  static Object unwrap(Kind kind, Object writable) {
    if (writable == null) return null;
    switch (kind) {
      case BOOLEAN: return ((BooleanWritable) writable).get();
      case TINYINT: return ((ByteWritable) writable).get();
      case SMALLINT: return ((ShortWritable) writable).get();
      case INT: return ((IntWritable) writable).get();
      case BIGINT: return ((LongWritable) writable).get();
      case FLOAT: return ((FloatWritable) writable).get();
      case DOUBLE: return ((DoubleWritable) writable).get();
      case DECIMAL: return ((HiveDecimalWritable) writable).getHiveDecimal();
      case BINARY: return ((BytesWritable) writable).copyBytes();
      case DATE: return ((DateWritableV2) writable).get();
      case TIMESTAMP: return ((TimestampWritableV2) writable).getTimestamp();
      default: return writable;
    }
  }

  public static void write(Kind kind, Object value, Reply reply) {
    reply.kind(value == null ? Kind.VOID : kind);
    if (value == null) return;
    switch (kind) {
      case BOOLEAN: reply.integer((Boolean) value ? 1 : 0); break;
      case TINYINT: reply.integer((Byte) value); break;
      case SMALLINT: reply.integer((Short) value); break;
      case INT: reply.integer((Integer) value); break;
      case BIGINT: reply.integer((Long) value); break;
      case FLOAT: reply.real((Float) value); break;
      case DOUBLE: reply.real((Double) value); break;
      case BINARY: reply.binary((byte[]) value, ((byte[]) value).length); break;
      case DATE: reply.integer(((Date) value).toEpochDay()); break;
      case TIMESTAMP:
        reply.integer(((Timestamp) value).toEpochSecond()).count(((Timestamp) value).getNanos());
        break;
      default:
        if (value instanceof Text) {
          reply.binary(((Text) value).getBytes(), ((Text) value).getLength());
        } else {
          reply.text(value.toString());
        }
    }
  }
}
