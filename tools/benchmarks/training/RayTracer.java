import java.util.ArrayList;
import java.util.List;

/** Traces mirrored spheres over a chequered floor, with a new small vector for every step of the arithmetic. */
public class RayTracer {
    static final int ROUNDS = 6;
    static final int SIZE = 160;

    static final class Vec {
        final double x, y, z;

        Vec(double x, double y, double z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        Vec plus(Vec o) { return new Vec(x + o.x, y + o.y, z + o.z); }
        Vec minus(Vec o) { return new Vec(x - o.x, y - o.y, z - o.z); }
        Vec times(double k) { return new Vec(k * x, k * y, k * z); }
        double dot(Vec o) { return x * o.x + y * o.y + z * o.z; }
        Vec unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Ray(Vec origin, Vec direction) {
        Vec at(double t) { return origin.plus(direction.times(t)); }
    }

    record Hit(Shape shape, double distance) {}

    interface Shape {
        /** Returns the distance along the ray, or a negative number for a miss. */
        double intersect(Ray ray);

        Vec normal(Vec point);

        Vec colour(Vec point);

        default double shine() { return 0.4; }
    }

    static class Sphere implements Shape {
        private final Vec centre, colour;
        private final double radius;

        Sphere(Vec centre, double radius, Vec colour) {
            this.centre = centre;
            this.radius = radius;
            this.colour = colour;
        }

        public double intersect(Ray ray) {
            Vec toCentre = centre.minus(ray.origin());
            double b = toCentre.dot(ray.direction());
            double discriminant = b * b - toCentre.dot(toCentre) + radius * radius;
            return discriminant < 0 ? -1 : b - Math.sqrt(discriminant);
        }

        public Vec normal(Vec point) { return point.minus(centre).unit(); }
        public Vec colour(Vec point) { return colour; }
    }

    static class Floor implements Shape {
        static final Vec UP = new Vec(0, 1, 0), LIGHT = new Vec(0.9, 0.9, 0.9), DARK = new Vec(0.2, 0.2, 0.3);

        public double intersect(Ray ray) {
            return ray.direction().y >= 0 ? -1 : -ray.origin().y / ray.direction().y;
        }

        public Vec normal(Vec point) { return UP; }
        public Vec colour(Vec p) { return (int) (Math.floor(p.x) + Math.floor(p.z)) % 2 == 0 ? LIGHT : DARK; }
        public double shine() { return 0.1; }
    }

    private final List<Shape> shapes = new ArrayList<>();
    private final Vec[] lamps = {new Vec(5, 8, -3), new Vec(-6, 5, 0)};

    Hit nearest(Ray ray) {
        Hit best = null;
        for (Shape shape : shapes) {
            double t = shape.intersect(ray);
            if (t > 1e-6 && (best == null || t < best.distance())) best = new Hit(shape, t);
        }
        return best;
    }

    Vec trace(Ray ray, int depth) {
        Hit hit = nearest(ray);
        if (hit == null) return new Vec(0.4, 0.6, 1).times(0.5 + 0.5 * ray.direction().y);
        Vec point = ray.at(hit.distance());
        Vec normal = hit.shape().normal(point);
        double light = 0.1;
        for (Vec lamp : lamps) {
            Vec toLamp = lamp.minus(point).unit();
            double facing = normal.dot(toLamp);
            if (facing > 0 && nearest(new Ray(point, toLamp)) == null) light += 0.5 * facing;
        }
        Vec colour = hit.shape().colour(point).times(light);
        if (depth == 0) return colour;
        Vec bounce = ray.direction().minus(normal.times(2 * normal.dot(ray.direction())));
        return colour.plus(trace(new Ray(point, bounce), depth - 1).times(hit.shape().shine()));
    }

    static int channel(double value) {
        return (int) (255 * Math.min(1.0, value));
    }

    public static void main(String[] args) {
        RayTracer scene = new RayTracer();
        scene.shapes.add(new Floor());
        for (int i = 0; i < 5; i++) {
            Vec colour = new Vec(i / 4.0, 0.5, 1 - i / 4.0);
            scene.shapes.add(new Sphere(new Vec(1.5 * i - 3, 0.8, 4 + i % 2 * 2), 0.8, colour));
        }
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Vec eye = new Vec(round * 0.2, 1.5, -1);
            for (int y = 0; y < SIZE; y++) {
                for (int x = 0; x < SIZE; x++) {
                    Vec direction = new Vec((double) x / SIZE - 0.5, 0.35 - (double) y / SIZE, 1).unit();
                    Vec c = scene.trace(new Ray(eye, direction), 3);
                    checksum = checksum * 31 + (channel(c.x) << 16 | channel(c.y) << 8 | channel(c.z));
                }
            }
        }
        System.out.println("picture " + checksum);
    }
}
