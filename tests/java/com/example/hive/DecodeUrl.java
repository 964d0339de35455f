package com.example.hive;

import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(
    name = "decode_url",
    value = "_FUNC_(url) - decodes a percent-encoded URL",
    extended = "Example:\n  > SELECT _FUNC_('a%20b');\n  a b")
public class DecodeUrl extends UDF {
  public String evaluate(String url) throws UnsupportedEncodingException {
    return url == null ? null : URLDecoder.decode(url, "UTF-8");
  }
}
