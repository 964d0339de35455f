package org.apache.hadoop.hive.ql.exec;

public class UDFArgumentTypeException extends UDFArgumentException {
  public UDFArgumentTypeException() {}
  public UDFArgumentTypeException(int argument, String message) { super(message); }
}
