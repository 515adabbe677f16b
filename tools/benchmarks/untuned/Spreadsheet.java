import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A sheet of sales figures: each edit recalculates the cells that depend on it, in order, and refuses a circle. */
public class Spreadsheet {
    static final int ROUNDS = 1300;
    static final int ROWS = 60;

    record Address(char column, int row) {
        static Address of(String name) {
            return new Address(name.charAt(0), Integer.parseInt(name.substring(1)));
        }
    }

    static class CircularReferenceException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    enum Function {
        SUM {
            double combine(double a, double b) { return a + b; }
        },
        PRODUCT {
            double combine(double a, double b) { return a * b; }
        },
        MAX {
            double combine(double a, double b) { return Math.max(a, b); }
        };

        abstract double combine(double a, double b);
    }

    private class Cell {
        Function function;
        List<Address> inputs = List.of();
        final Set<Address> readers = new LinkedHashSet<>();
        double value;

        void recalculate() {
            if (function == null) {
                return;
            }
            Double result = null;
            for (Address input : inputs) {
                double operand = cell(input).value;
                result = result == null ? operand : function.combine(result, operand);
            }
            value = result;
        }
    }

    private final Map<Address, Cell> cells = new HashMap<>();

    private Cell cell(Address address) {
        return cells.computeIfAbsent(address, unused -> new Cell());
    }

    private static List<Address> expand(String arguments) {
        List<Address> addresses = new ArrayList<>();
        for (String argument : arguments.split(",")) {
            String[] corners = argument.split(":");
            Address first = Address.of(corners[0]);
            Address last = Address.of(corners[corners.length - 1]);
            for (char column = first.column(); column <= last.column(); column++) {
                for (int row = first.row(); row <= last.row(); row++) {
                    addresses.add(new Address(column, row));
                }
            }
        }
        return addresses;
    }

    private void collectReaders(Address address, Set<Address> visited, List<Cell> order) {
        if (visited.add(address)) {
            Cell cell = cell(address);
            cell.readers.forEach(reader -> collectReaders(reader, visited, order));
            order.add(cell);
        }
    }

    void enter(String name, String text) {
        Address address = Address.of(name);
        Set<Address> affected = new HashSet<>();
        List<Cell> order = new ArrayList<>();
        collectReaders(address, affected, order);
        boolean isFormula = text.startsWith("=");
        int bracket = text.indexOf('(');
        List<Address> inputs = isFormula ? expand(text.substring(bracket + 1, text.length() - 1)) : List.of();
        if (!Collections.disjoint(affected, inputs)) {
            throw new CircularReferenceException();
        }
        Cell cell = cell(address);
        cell.inputs.forEach(input -> cell(input).readers.remove(address));
        inputs.forEach(input -> cell(input).readers.add(address));
        cell.inputs = inputs;
        cell.function = isFormula ? Function.valueOf(text.substring(1, bracket)) : null;
        cell.value = isFormula ? 0 : Double.parseDouble(text);
        Collections.reverse(order);
        order.forEach(Cell::recalculate);
    }

    public static void main(String[] args) {
        Spreadsheet sheet = new Spreadsheet();
        for (int row = 1; row <= ROWS; row++) {
            sheet.enter("C" + row, "=PRODUCT(A" + row + ":B" + row + ")");
            sheet.enter("D" + row, "=SUM(C" + row + ",D" + (row - 1) + ")");
            sheet.enter("E" + row, "=MAX(C" + Math.max(1, row - 6) + ":C" + row + ")");
        }
        sheet.enter("F1", "=SUM(D1:E" + ROWS + ")");
        Random random = new Random(1979);
        long checksum = 0;
        int refused = 0;
        for (int edit = 0; edit < ROUNDS; edit++) {
            int row = 1 + random.nextInt(ROWS);
            try {
                switch (random.nextInt(10)) {
                    case 0 -> sheet.enter("B" + row, "=MAX(E" + (1 + random.nextInt(6) + row) + ",F1)");
                    case 1, 2, 3 -> sheet.enter("B" + row, random.nextInt(40) + ".95");
                    default -> sheet.enter("A" + row, String.valueOf(random.nextInt(200)));
                }
            } catch (CircularReferenceException e) {
                refused++;
            }
            checksum += Math.round(sheet.cell(Address.of("F1")).value);
        }
        System.out.println("totals " + checksum + ", " + refused + " circles refused");
    }
}
