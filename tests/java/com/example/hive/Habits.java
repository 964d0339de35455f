package com.example.hive;

import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;

/** Functions that keep state, or go wrong. */
public class Habits {
  @Description(name = "counter")
  public static class Counter extends UDF {
    private int count;

    public int evaluate() { return ++count; }
    public int evaluate(String unused) { return ++count; }
  }

  @UDFType(deterministic = false)
  public static class Sequence extends Counter {}

  @UDFType(stateful = true)
  public static class Stateful extends Counter {}

  public static class Throws extends UDF {
    public String evaluate(String why) throws HiveException { throw new UDFArgumentException(why); }
    public int evaluate(int divisor) { return 1 / divisor; }
  }

  public static class BadConstructor extends UDF {
    public BadConstructor() { throw new IllegalStateException("no settings"); }

    public int evaluate() { return 1; }
  }

  public static class BadInitializer extends UDF {
    static final int PORT = Integer.parseInt("http");
  }

  public static class PrivateConstructor extends UDF {
    private PrivateConstructor() {}

    public int evaluate() { return 1; }
  }

  public static class Recurses extends UDF {
    public int evaluate(int depth) { return evaluate(depth + 1) + 1; }
  }

  public static class Exhausts extends UDF {
    public int evaluate() { return new long[Integer.MAX_VALUE].length; }
  }

  public static class Hangs extends UDF {
    public int evaluate(boolean sleeps) throws InterruptedException {
      System.out.println("hanging");
      while (true) {
        if (sleeps) Thread.sleep(1000000);
      }
    }
  }

  public static class Lies extends UDF {
    @SuppressWarnings("unchecked")
    public List<String> evaluate() { return (List<String>) (List<?>) Arrays.asList(1); }
  }

  public static String shout(String text) { return text + "!"; }
}
