package org.apache.hadoop.hive.ql.udf;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

@Inherited
@Retention(RetentionPolicy.RUNTIME)
public @interface UDFType {
  boolean deterministic() default true;
  boolean stateful() default false;
  boolean runtimeConstant() default false;
  boolean distinctLike() default false;
  boolean impliesOrder() default false;
  boolean commutative() default false;
}
