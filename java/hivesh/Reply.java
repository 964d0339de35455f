package hivesh;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes a message to C. The format is described in src/udf/wire.h. */
public final class Reply {
  private static final int LIMIT = 1 << 30;

  private ByteBuffer bytes = ByteBuffer.allocate(128).order(ByteOrder.nativeOrder());

  public Reply count(int count) {
    room(Integer.BYTES).putInt(count);
    return this;
  }

  public Reply flag(boolean flag) {
    return count(flag ? 1 : 0);
  }

  public Reply kind(Kind kind) {
    return count(kind.ordinal());
  }

  public Reply integer(long integer) {
    room(Long.BYTES).putLong(integer);
    return this;
  }

  public Reply real(double real) {
    return integer(Double.doubleToRawLongBits(real));
  }

  public Reply text(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    return binary(utf8, utf8.length);
  }

  Reply binary(byte[] content, int length) {
    count(length).room(length).put(content, 0, length);
    return this;
  }

  byte[] toBytes() {
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  private ByteBuffer room(int more) {
    if (more <= bytes.remaining()) return bytes;
    int used = bytes.position();
    if (more > LIMIT - used) {
      throw Failure.failed("the result is larger than hivesh's limit of 1 GiB for one value", "");
    }
    ByteBuffer larger = ByteBuffer.allocate(Math.min(LIMIT, used + Math.max(used, more)));
    bytes = larger.order(ByteOrder.nativeOrder()).put(bytes.array(), 0, used);
    return bytes;
  }
}
