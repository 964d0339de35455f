package org.apache.hadoop.hive.ql.parse;

import org.apache.hadoop.hive.ql.metadata.HiveException;

public class SemanticException extends HiveException {
  public SemanticException() {}
  public SemanticException(String message) { super(message); }
  public SemanticException(Throwable cause) { super(cause); }
  public SemanticException(String message, Throwable cause) { super(message, cause); }
}
