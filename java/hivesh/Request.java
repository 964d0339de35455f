package hivesh;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;

/** Reads a message from C. The format is described in src/udf/wire.h. */
public final class Request {
  private final ByteBuffer bytes;

  Request(byte[] message) {
    bytes = ByteBuffer.wrap(message).order(ByteOrder.nativeOrder());
  }

  public int count() {
    return bytes.getInt();
  }

  public Kind kind() {
    return Kind.of(count());
  }

  public String text() {
    int length = count();
    return new String(bytes.array(), skip(length), length, StandardCharsets.UTF_8);
  }

  public List<String> texts() {
    List<String> texts = new ArrayList<>();
    for (int left = count(); left > 0; left--) texts.add(text());
    return texts;
  }

  /** The plain Java form of a value. As in Hive, a struct is a list of its fields. */
  public Object value() {
    switch (kind()) {
      case VOID: return null;
      case BOOLEAN: return bytes.getLong() != 0;
      case TINYINT: return (byte) bytes.getLong();
      case SMALLINT: return (short) bytes.getLong();
      case INT: return (int) bytes.getLong();
      case BIGINT: return bytes.getLong();
      case FLOAT: return (float) bytes.getDouble();
      case DOUBLE: return bytes.getDouble();
      case DECIMAL: return HiveDecimal.create(text());
      case STRING: return text();
      case BINARY: return binary();
      case DATE: return Date.ofEpochDay((int) bytes.getLong());
      case TIMESTAMP: return Timestamp.ofEpochSecond(bytes.getLong(), count());
      case ARRAY: case STRUCT: return list();
      case MAP: return map();
      default: return new Printable(text());
    }
  }

  private int skip(int length) {
    int start = bytes.position();
    bytes.position(start + length);
    return start;
  }

  private byte[] binary() {
    int length = count();
    int start = skip(length);
    return Arrays.copyOfRange(bytes.array(), start, start + length);
  }

  private List<Object> list() {
    List<Object> items = new ArrayList<>();
    for (int left = count(); left > 0; left--) items.add(value());
    return items;
  }

  private Map<Object, Object> map() {
    Map<Object, Object> pairs = new LinkedHashMap<>();
    for (int left = count(); left > 0; left--) pairs.put(value(), value());
    return pairs;
  }

  /** A varchar, a char or an interval, for which Hive has classes that we lack. */
  public static final class Printable {
    private final String text;

    Printable(String text) {
      this.text = text;
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
