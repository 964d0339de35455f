package org.apache.hadoop.hive.ql.exec;

public class UDFArgumentLengthException extends UDFArgumentException {
  public UDFArgumentLengthException(String message) { super(message); }
}
