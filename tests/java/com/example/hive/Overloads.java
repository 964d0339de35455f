package com.example.hive;

import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;

/** Functions that tell which of their methods was chosen. */
public class Overloads {
  public static class Three extends UDF {
    public String evaluate(Text a) { return "text " + a; }
    public String evaluate(IntWritable a) { return "int " + a; }
    public String evaluate(Double a) { return "double " + a; }
  }

  public static class Pairs extends UDF {
    public String evaluate(int a, long b) { return "int, long"; }
    public String evaluate(long a, int b) { return "long, int"; }
    public String evaluate(double a, double b) { return "double, double"; }
  }

  public static class Mixed extends UDF {
    public String evaluate(String a) { return "string " + a; }
    public String evaluate(Boolean a) { return "boolean " + a; }
    public String evaluate(Date a) { return "date " + a; }
    public String evaluate(HiveDecimal a) { return "decimal " + a; }
    public String evaluate(List<String> a) { return "list " + a; }
  }

  public static class Twins extends UDF {
    public String evaluate(String a) { return "String"; }
    public String evaluate(Text a) { return "Text"; }
  }

  public static class Variable extends UDF {
    public String evaluate(int first, String... rest) { return first + Arrays.toString(rest); }
  }

  public static class Sum extends UDF {
    public long evaluate(long... numbers) { return Arrays.stream(numbers).sum(); }
  }

  public static class Anything extends UDF {
    public String evaluate(Object a) { return a == null ? "nothing" : "object " + a; }
    public String evaluate(long a) { return "long " + a; }
  }

  public static class Inherited extends DecodeUrl {
    public static String evaluate() { return "static"; }
  }

  public static class None extends UDF {}
}
