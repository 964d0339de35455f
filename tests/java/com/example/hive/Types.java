package com.example.hive;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.UDF;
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

/** Functions that take and return each kind of value. */
public class Types {
  public static class Plain extends UDF {
    public Boolean evaluate(Boolean a) { return a; }
    public Byte evaluate(Byte a) { return a; }
    public Short evaluate(Short a) { return a; }
    public Integer evaluate(Integer a) { return a; }
    public Long evaluate(Long a) { return a; }
    public Float evaluate(Float a) { return a; }
    public Double evaluate(Double a) { return a; }
    public String evaluate(String a) { return a; }
    public byte[] evaluate(BytesWritable a) { return a.copyBytes(); }
    public HiveDecimal evaluate(HiveDecimal a) { return a; }
    public Date evaluate(Date a) { return a; }
    public Timestamp evaluate(Timestamp a) { return a; }
  }

  public static class Writables extends UDF {
    public BooleanWritable evaluate(BooleanWritable a) { return new BooleanWritable(!a.get()); }
    public ByteWritable evaluate(ByteWritable a) { return new ByteWritable((byte) -a.get()); }
    public ShortWritable evaluate(ShortWritable a) { return new ShortWritable((short) -a.get()); }
    public IntWritable evaluate(IntWritable a) { return new IntWritable(-a.get()); }
    public LongWritable evaluate(LongWritable a) { return new LongWritable(-a.get()); }
    public FloatWritable evaluate(FloatWritable a) { return new FloatWritable(-a.get()); }
    public DoubleWritable evaluate(DoubleWritable a) { return new DoubleWritable(-a.get()); }
    public Text evaluate(Text a) { return a == null ? null : new Text(a + ":" + a.getLength()); }
    public BytesWritable evaluate(BytesWritable a) { return new BytesWritable(a.copyBytes(), 1); }

    public HiveDecimalWritable evaluate(HiveDecimalWritable a) {
      return new HiveDecimalWritable(a.getHiveDecimal().divide(HiveDecimal.create(3)));
    }

    public DateWritableV2 evaluate(DateWritableV2 a) { return new DateWritableV2(a.getDays() + 1); }

    public TimestampWritableV2 evaluate(TimestampWritableV2 a) {
      return new TimestampWritableV2(Timestamp.ofEpochSecond(a.getSeconds() + 1, a.getNanos()));
    }
  }

  /** Hive wants its own DoubleWritable, and not Hadoop's. */
  public static class HadoopDouble extends UDF {
    public org.apache.hadoop.io.DoubleWritable evaluate(String a) {
      return new org.apache.hadoop.io.DoubleWritable(a.length());
    }

    public double evaluate(org.apache.hadoop.io.DoubleWritable a, int b) { return a.get(); }
  }

  public static class TextMethods extends UDF {
    private final Text result = new Text();

    public Text evaluate(Text a, Text b) {
      result.set(a.find(b.toString()) + " " + a.charAt(0) + " " + a.charAt(99) + " " + a.hashCode()
          + " " + a.compareTo(b) + " " + a.equals(b) + " ");
      result.append(b.getBytes(), 0, Math.min(b.getLength(), 2));
      return result;
    }
  }

  public static class Split extends UDF {
    public List<String> evaluate(String path) {
      return path == null ? null : Arrays.asList(path.split("/"));
    }
  }

  public static class Parameters extends UDF {
    public Map<String, List<Text>> evaluate(String query) {
      Map<String, List<Text>> found = new LinkedHashMap<>();
      for (String pair : query.split("&")) {
        String[] sides = pair.split("=");
        found.computeIfAbsent(sides[0], key -> new ArrayList<>())
            .add(sides.length > 1 ? new Text(sides[1]) : null);
      }
      return found;
    }
  }

  public static class Show extends UDF {
    public String evaluate(ArrayList<Long> list) { return String.valueOf(list); }
    public String evaluate(Map<Text, List<IntWritable>> map) { return String.valueOf(map); }
  }

  @SuppressWarnings("rawtypes")
  public static class Raw extends UDF {
    public int evaluate(List list) { return list.size(); }
    public int evaluate(List<Object> list, int unused) { return list.size(); }
    public List evaluate(String text) { return Arrays.asList(text); }
    public Object evaluate(boolean truth) { return "object"; }
    public String[] evaluate(int count) { return new String[count]; }
    public void evaluate() {}
  }

  public static class Address {
    String hostName;
    private int port;
    static int ignored;
  }

  public static class Struct extends UDF {
    public Address evaluate(String host, int port) {
      Address address = new Address();
      address.hostName = host;
      address.port = port;
      return address;
    }
  }
}
