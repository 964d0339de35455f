package org.apache.hadoop.hive.ql.exec;

import org.apache.hadoop.hive.ql.parse.SemanticException;

public class UDFArgumentException extends SemanticException {
  public UDFArgumentException() {}
  public UDFArgumentException(String message) { super(message); }
  public UDFArgumentException(Throwable cause) { super(cause); }
}
