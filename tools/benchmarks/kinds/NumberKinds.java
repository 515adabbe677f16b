import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.Random;

/** Big numbers, numbers as text, random numbers and dates. */
class NumberKinds extends Group {
    void define() {
        Random seeded = new Random(1);
        BigInteger a = new BigInteger(2000, seeded), b = new BigInteger(2000, seeded), product = a.multiply(b);
        BigInteger modulus = new BigInteger(512, seeded).setBit(0), small = BigInteger.valueOf(123_456_789_012L);
        kind("BigInteger-small", round -> small.multiply(small).add(small).longValue());
        kind("BigInteger-add", round -> a.add(b).longValue());
        kind("BigInteger-multiply", round -> a.multiply(b).longValue());
        kind("BigInteger-divide", round -> product.divide(b).longValue());
        kind("BigInteger-modPow", round -> a.modPow(small, modulus).longValue());
        kind("BigInteger-toString", round -> Samples.glance(a.toString()));
        BigDecimal price = new BigDecimal("1234.56"), rate = new BigDecimal("1.0375");
        kind("BigDecimal", round -> price.multiply(rate).add(price).divide(rate, MathContext.DECIMAL128).longValue());
        kind("parseInt", round -> Integer.parseInt("123456789"));
        kind("parseDouble", round -> (long) Double.parseDouble("12345.678901e3"));
        kind("long-toString", round -> Samples.glance(Long.toString(round + 123_456_789_012L)));
        kind("double-toString", round -> Samples.glance(Double.toString(round + 0.123456789)));
        kind("Random", round -> { Random random = new Random(round); return random.nextInt(100) + (long) (random.nextGaussian() * 1e6); });
        LocalDateTime start = LocalDateTime.of(2020, 2, 29, 12, 30);
        ZoneId paris = ZoneId.of("Europe/Paris");
        kind("date-arithmetic", round -> start.plusDays(round % 999).atZone(paris).toEpochSecond());
        kind("date-format", round -> Samples.glance(start.format(DateTimeFormatter.ISO_DATE_TIME)));
        kind("date-parse", round -> LocalDateTime.parse("2021-03-04T05:06:07").getDayOfYear());
    }
}
