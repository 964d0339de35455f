package org.apache.hadoop.hive.ql.metadata;

public class HiveException extends Exception {
  public HiveException() {}
  public HiveException(String message) { super(message); }
  public HiveException(Throwable cause) { super(cause); }
  public HiveException(String message, Throwable cause) { super(message, cause); }
}
