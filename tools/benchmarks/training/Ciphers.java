/** Cryptography by hand: SHA-256, ChaCha20, a CRC table, xorshift, 64-bit mixing, and primes by modular powers. */
public class Ciphers {
    static final int ROUNDS = 105;
    static final int[] K = new int[64];
    static final int[] START = new int[8];
    static final int[] CRC_TABLE = new int[256];
    static long seed = 88172645463325252L;

    static {
        for (int n = 2, found = 0; found < 64; n++) {
            if (!isPrime(n)) continue;
            if (found < 8) START[found] = (int) (long) (Math.sqrt(n) * 0x1p32);
            K[found++] = (int) (long) (StrictMath.cbrt(n) * 0x1p32);
        }
        for (int n = 0; n < 256; n++) {
            int c = n;
            for (int k = 0; k < 8; k++) c = (c & 1) != 0 ? 0xEDB88320 ^ (c >>> 1) : c >>> 1;
            CRC_TABLE[n] = c;
        }
    }

    static boolean isPrime(int n) {
        for (int d = 2; d * d <= n; d++) {
            if (n % d == 0) return false;
        }
        return true;
    }

    static long xorshift() {
        seed ^= seed << 13;
        seed ^= seed >>> 7;
        seed ^= seed << 17;
        return seed;
    }

    static long mix(long z) {
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    static int rotr(int x, int n) {
        return (x >>> n) | (x << (32 - n));
    }

    /** Hashes whole blocks, so there is no padding. */
    static int[] sha256(byte[] message) {
        int[] hash = START.clone(), w = new int[64];
        for (int p = 0; p < message.length; ) {
            for (int t = 0; t < 16; t++, p += 4) {
                w[t] = message[p] << 24 | (message[p + 1] & 0xff) << 16 | (message[p + 2] & 0xff) << 8
                        | message[p + 3] & 0xff;
            }
            for (int t = 16; t < 64; t++) {
                int s0 = rotr(w[t - 15], 7) ^ rotr(w[t - 15], 18) ^ (w[t - 15] >>> 3);
                int s1 = rotr(w[t - 2], 17) ^ rotr(w[t - 2], 19) ^ (w[t - 2] >>> 10);
                w[t] = w[t - 16] + s0 + w[t - 7] + s1;
            }
            int a = hash[0], b = hash[1], c = hash[2], d = hash[3], e = hash[4], f = hash[5], g = hash[6], h = hash[7];
            for (int t = 0; t < 64; t++) {
                int t1 = h + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25)) + ((e & f) ^ (~e & g)) + K[t] + w[t];
                int t2 = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
                h = g; g = f; f = e; e = d + t1;
                d = c; c = b; b = a; a = t1 + t2;
            }
            hash[0] += a; hash[1] += b; hash[2] += c; hash[3] += d;
            hash[4] += e; hash[5] += f; hash[6] += g; hash[7] += h;
        }
        return hash;
    }

    static void quarterRound(int[] x, int a, int b, int c, int d) {
        x[a] += x[b]; x[d] = Integer.rotateLeft(x[d] ^ x[a], 16);
        x[c] += x[d]; x[b] = Integer.rotateLeft(x[b] ^ x[c], 12);
        x[a] += x[b]; x[d] = Integer.rotateLeft(x[d] ^ x[a], 8);
        x[c] += x[d]; x[b] = Integer.rotateLeft(x[b] ^ x[c], 7);
    }

    static void chacha(byte[] data, int[] key) {
        int[] state = new int[16];
        System.arraycopy(new int[] {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}, 0, state, 0, 4);
        System.arraycopy(key, 0, state, 4, 8);
        for (int offset = 0; offset < data.length; offset += 64, state[12]++) {
            int[] x = state.clone();
            for (int round = 0; round < 10; round++) {
                for (int i = 0; i < 4; i++) quarterRound(x, i, 4 + i, 8 + i, 12 + i);
                for (int i = 0; i < 4; i++) quarterRound(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
            }
            for (int i = 0; i < 64; i++) data[offset + i] ^= (byte) ((x[i / 4] + state[i / 4]) >>> (8 * (i & 3)));
        }
    }

    static int crc32(byte[] data) {
        int crc = -1;
        for (byte b : data) crc = CRC_TABLE[(crc ^ b) & 0xff] ^ (crc >>> 8);
        return ~crc;
    }

    static long modPow(long base, long exponent, long modulus) {
        long result = 1;
        while (exponent > 0) {
            if ((exponent & 1) == 1) result = result * base % modulus;
            base = base * base % modulus;
            exponent >>= 1;
        }
        return result;
    }

    static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    public static void main(String[] args) {
        byte[] data = new byte[16_384];
        long checksum = 0;
        int primes = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < data.length; i++) data[i] = (byte) mix(xorshift());
            chacha(data, sha256(data));
            long fnv = 0xcbf29ce484222325L;
            for (int i = 0; i < data.length; i++) fnv = (fnv ^ (data[i] & 0xff)) * 0x100000001b3L;
            checksum = mix(checksum + crc32(data)) ^ fnv;
            for (int i = 0; i < 1000; i++) {
                int n = (int) (xorshift() >>> 41) | 3;
                if (gcd(n, 15015) == 1 && modPow(2, n - 1, n) == 1 && isPrime(n)) primes++;
            }
        }
        System.out.println(Long.toHexString(checksum) + ", " + primes + " primes");
    }
}
