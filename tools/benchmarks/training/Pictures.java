/** A photo editor's filters: colour conversion, blurring, edge detection, scaling, equalizing and dithering. */
public class Pictures {
    static final int ROUNDS = 110;
    static final int WIDTH = 128, HEIGHT = 96;
    static final float[][] GAUSSIAN = {
        {1 / 16f, 2 / 16f, 1 / 16f}, {2 / 16f, 4 / 16f, 2 / 16f}, {1 / 16f, 2 / 16f, 1 / 16f}};

    static class GreyImage {
        private final int width, height;
        private final byte[] pixels;

        GreyImage(int width, int height) {
            this.width = width;
            this.height = height;
            pixels = new byte[width * height];
        }

        int get(int x, int y) {
            return pixels[y * width + x] & 0xFF;
        }

        void set(int x, int y, int value) {
            pixels[y * width + x] = (byte) clamp(value);
        }

        GreyImage convolve(float[][] kernel) {
            GreyImage result = new GreyImage(width, height);
            for (int y = 1; y < height - 1; y++) {
                for (int x = 1; x < width - 1; x++) {
                    float sum = 0f;
                    for (int ky = -1; ky <= 1; ky++) {
                        for (int kx = -1; kx <= 1; kx++) {
                            sum += kernel[ky + 1][kx + 1] * get(x + kx, y + ky);
                        }
                    }
                    result.set(x, y, Math.round(sum));
                }
            }
            return result;
        }

        GreyImage scale(float factor) {
            GreyImage result = new GreyImage((int) ((width - 1) * factor), (int) ((height - 1) * factor));
            for (int y = 0; y < result.height; y++) {
                for (int x = 0; x < result.width; x++) {
                    float sx = x / factor, sy = y / factor;
                    int x0 = (int) sx, y0 = (int) sy;
                    float top = lerp(get(x0, y0), get(x0 + 1, y0), sx - x0);
                    float bottom = lerp(get(x0, y0 + 1), get(x0 + 1, y0 + 1), sx - x0);
                    result.set(x, y, (int) (lerp(top, bottom, sy - y0) + 0.5f));
                }
            }
            return result;
        }

        int countEdges(int threshold) {
            int edges = 0;
            for (int i = width; i < pixels.length - width; i++) {
                int gx = (pixels[i + 1] & 0xFF) - (pixels[i - 1] & 0xFF);
                int gy = (pixels[i + width] & 0xFF) - (pixels[i - width] & 0xFF);
                if (Math.abs(gx) + Math.abs(gy) > threshold) edges++;
            }
            return edges;
        }

        void equalize() {
            int[] histogram = new int[256];
            for (byte pixel : pixels) histogram[pixel & 0xFF]++;
            for (int i = 1; i < 256; i++) histogram[i] += histogram[i - 1];
            for (int i = 0; i < pixels.length; i++) {
                pixels[i] = (byte) (histogram[pixels[i] & 0xFF] * 255 / pixels.length);
            }
        }

        /** Floyd and Steinberg's dithering passes each pixel's error on to its neighbours. */
        void dither() {
            float[] error = new float[width * (height + 1) + 1];
            for (int i = 0; i < pixels.length; i++) {
                float wanted = (pixels[i] & 0xFF) + error[i];
                int shown = wanted < 128f ? 0 : 255;
                pixels[i] = (byte) shown;
                float miss = wanted - shown;
                error[i + 1] += miss * 7 / 16;
                error[i + width - 1] += miss * 3 / 16;
                error[i + width] += miss * 5 / 16;
                error[i + width + 1] += miss / 16;
            }
        }
    }

    static int clamp(int value) {
        return value < 0 ? 0 : value > 255 ? 255 : value;
    }

    static float lerp(float a, float b, float t) {
        return a + (b - a) * t;
    }

    static void saturate(int[] rgb, float amount) {
        for (int i = 0; i < rgb.length; i++) {
            int r = (rgb[i] >> 16) & 0xFF, g = (rgb[i] >> 8) & 0xFF, b = rgb[i] & 0xFF;
            float luma = 0.299f * r + 0.587f * g + 0.114f * b;
            float cb = 0.564f * (b - luma) * amount, cr = 0.713f * (r - luma) * amount;
            r = clamp((int) (luma + 1.402f * cr));
            g = clamp((int) (luma - 0.344f * cb - 0.714f * cr));
            b = clamp((int) (luma + 1.772f * cb));
            rgb[i] = 0xFF000000 | (r << 16) | (g << 8) | b;
        }
    }

    public static void main(String[] args) {
        int checksum = 0;
        int[] rgb = new int[WIDTH * HEIGHT];
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < rgb.length; i++) {
                int x = i % WIDTH, y = i / WIDTH;
                rgb[i] = ((x * x + y * y) / 40 + round) % 256 << 16 | (x ^ y) * 2 << 8 | (x * y + round) & 0xFF;
            }
            saturate(rgb, 1.3f);
            GreyImage image = new GreyImage(WIDTH, HEIGHT);
            for (int y = 0; y < HEIGHT; y++) {
                for (int x = 0; x < WIDTH; x++) {
                    int p = rgb[y * WIDTH + x];
                    image.set(x, y, (77 * (p >> 16 & 255) + 150 * (p >> 8 & 255) + 29 * (p & 255)) >> 8);
                }
            }
            image = image.convolve(GAUSSIAN).scale(0.9f);
            checksum += image.countEdges(20);
            image.equalize();
            image.dither();
            for (byte pixel : image.pixels) checksum = 31 * checksum + pixel;
        }
        System.out.println("pictures " + checksum);
    }
}
