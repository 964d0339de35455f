package org.apache.hadoop.hive.ql.exec;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

@Retention(RetentionPolicy.RUNTIME)
public @interface Description {
  String name() default "";
  String value() default "_FUNC_ is undocumented";
  String extended() default "";
}
