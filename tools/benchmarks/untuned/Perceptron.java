import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Trains a small neural network by backpropagation to tell which of three rings a point lies in. */
public class Perceptron {
    static final int ROUNDS = 100;
    static final double LEARNING_RATE = 0.02;
    static final double MOMENTUM = 0.8;

    record Sample(double[] features, int label) {}

    interface Activation {
        double apply(double x);

        double slope(double x);
    }

    static class LeakyRelu implements Activation {
        public double apply(double x) { return x > 0 ? x : 0.05 * x; }

        public double slope(double x) { return x > 0 ? 1 : 0.05; }
    }

    static class SoftSign implements Activation {
        public double apply(double x) { return 0.5 + 0.5 * x / (1 + Math.abs(x)); }

        public double slope(double x) {
            double d = 1 + Math.abs(x);
            return 0.5 / (d * d);
        }
    }

    static class Layer {
        private final double[][] weights, velocity;
        private final double[] biases, sums;
        private final Activation activation;
        private double[] input;

        Layer(int inputs, int outputs, Activation activation, Random random) {
            this.activation = activation;
            weights = new double[outputs][inputs];
            velocity = new double[outputs][inputs];
            biases = new double[outputs];
            sums = new double[outputs];
            for (int o = 0; o < outputs; o++) {
                for (int i = 0; i < inputs; i++) {
                    weights[o][i] = (random.nextDouble() * 2 - 1) * Math.sqrt(3.0 / inputs);
                }
            }
        }

        double[] forward(double[] input) {
            this.input = input;
            double[] output = new double[biases.length];
            for (int o = 0; o < output.length; o++) {
                double sum = biases[o];
                for (int i = 0; i < input.length; i++) {
                    sum += weights[o][i] * input[i];
                }
                sums[o] = sum;
                output[o] = activation.apply(sum);
            }
            return output;
        }

        /** Learns from the error of its output, and returns the error of its input. */
        double[] backward(double[] error) {
            double[] inputError = new double[input.length];
            for (int o = 0; o < error.length; o++) {
                double delta = error[o] * activation.slope(sums[o]);
                for (int i = 0; i < input.length; i++) {
                    inputError[i] += weights[o][i] * delta;
                    velocity[o][i] = MOMENTUM * velocity[o][i] - LEARNING_RATE * delta * input[i];
                    weights[o][i] += velocity[o][i];
                }
                biases[o] -= LEARNING_RATE * delta;
            }
            return inputError;
        }
    }

    static int argMax(double[] values) {
        int best = 0;
        for (int i = 1; i < values.length; i++) {
            if (values[i] > values[best]) {
                best = i;
            }
        }
        return best;
    }

    public static void main(String[] args) {
        Random random = new Random(1958);
        List<Sample> samples = new ArrayList<>();
        for (int n = 0; n < 500; n++) {
            double x = random.nextDouble() * 2 - 1;
            double y = random.nextDouble() * 2 - 1;
            double squared = x * x + y * y;
            samples.add(new Sample(new double[] {x, y}, squared < 0.4 ? 0 : squared < 0.85 ? 1 : 2));
        }
        List<Layer> network = List.of(new Layer(2, 16, new LeakyRelu(), random),
                new Layer(16, 16, new LeakyRelu(), random), new Layer(16, 3, new SoftSign(), random));
        double loss = 0;
        int correct = 0;
        for (int epoch = 0; epoch < ROUNDS; epoch++) {
            Collections.shuffle(samples, random);
            correct = 0;
            for (Sample sample : samples) {
                double[] signal = sample.features();
                for (Layer layer : network) {
                    signal = layer.forward(signal);
                }
                if (argMax(signal) == sample.label()) {
                    correct++;
                }
                signal[sample.label()] -= 1;
                for (double error : signal) {
                    loss += error * error;
                }
                for (int l = network.size() - 1; l >= 0; l--) {
                    signal = network.get(l).backward(signal);
                }
            }
        }
        System.out.println(correct + " of " + samples.size() + " correct, loss " + Math.round(loss * 1000));
    }
}
