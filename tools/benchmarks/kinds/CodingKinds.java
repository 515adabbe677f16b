import static java.nio.charset.StandardCharsets.*;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.zip.*;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Bytes into other bytes: charsets, Base64, checksums, digests, ciphers and compression. */
class CodingKinds extends Group {
    final byte[] few = Samples.bytes(Samples.SHORT), many = Samples.bytes(Samples.LONG);
    final String ascii = Samples.text(Samples.LATIN1, Samples.LONG), wide = Samples.text(Samples.UTF16, Samples.LONG);

    void define() throws Exception {
        charset("utf8-ascii-short", UTF_8, Samples.text(Samples.LATIN1, Samples.SHORT));
        charset("utf8-ascii", UTF_8, ascii);
        charset("utf8-accented", UTF_8, Samples.text(Samples.ACCENTED, Samples.LONG));
        charset("utf8-wide", UTF_8, wide);
        charset("latin1", ISO_8859_1, ascii);
        charset("utf16", UTF_16BE, wide.substring(0, 1000));
        streams("ascii", ascii);
        streams("wide", wide);
        byte[] base64 = Base64.getEncoder().encode(many);
        kind("base64-encode", round -> Samples.glance(Base64.getEncoder().encode(many)));
        kind("base64-decode", round -> Samples.glance(Base64.getDecoder().decode(base64)));
        for (Checksum sum : List.of(new CRC32(), new CRC32C(), new Adler32()))
            checksum(sum.getClass().getSimpleName(), sum);
        byte[] block = Samples.bytes(1024);
        for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512")) {
            MessageDigest digest = MessageDigest.getInstance(name);
            kind(name, round -> Samples.glance(digest.digest(block)));
        }
        Cipher aes = Cipher.getInstance("AES/CBC/PKCS5Padding");
        aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(few, 0, 16, "AES"), new IvParameterSpec(few, 8, 16));
        kind("AES", round -> Samples.glance(aes.doFinal(block)));
        byte[] plain = ascii.getBytes(UTF_8), packed = gzip(plain);
        kind("gzip", round -> gzip(plain).length / 1000); // Versions of zlib may pack a little differently.
        kind("gunzip", round -> {
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
                return Samples.glance(in.readAllBytes());
            }
        });
    }

    void charset(String name, Charset charset, String text) {
        byte[] bytes = text.getBytes(charset);
        kind("encode-" + name, round -> Samples.glance(text.getBytes(charset)));
        kind("decode-" + name, round -> Samples.glance(new String(bytes, charset)));
    }

    void streams(String name, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        kind("writer-" + name, round -> {
            var out = new ByteArrayOutputStream();
            try (Writer writer = new OutputStreamWriter(out, UTF_8)) {
                writer.write(text);
            }
            return out.size();
        });
        kind("reader-" + name, round ->
            Samples.glance(new BufferedReader(new InputStreamReader(new ByteArrayInputStream(bytes), UTF_8)).readLine()));
    }

    void checksum(String name, Checksum sum) {
        ByteBuffer direct = ByteBuffer.allocateDirect(many.length).put(many);
        kind(name + "-short", round -> { sum.reset(); sum.update(few); return sum.getValue(); });
        kind(name + "-long", round -> { sum.reset(); sum.update(many); return sum.getValue(); });
        kind(name + "-direct", round -> { sum.reset(); sum.update(direct.clear()); return sum.getValue(); });
        kind(name + "-bytewise", round -> { sum.reset(); for (byte b : few) sum.update(b); return sum.getValue(); });
    }

    static byte[] gzip(byte[] plain) throws IOException {
        var out = new ByteArrayOutputStream();
        try (OutputStream packer = new GZIPOutputStream(out)) {
            packer.write(plain);
        }
        return out.toByteArray();
    }
}
