import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Connects Igralec to a Tarok server: java Client [[HOST:]PORT]. */
public final class Client {
    private final Socket socket;
    private final BufferedReader lines;
    private Iterator<String> words;
    /** Null between games. */
    private Igralec player;
    /** The server sends it only once. */
    private List<Karta> hand;
    private int seat;
    private int games;

    private Client(Socket socket) throws IOException {
        this.socket = socket;
        lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    public static void main(String[] args) {
        String address = args.length > 0 ? args[0] : "1179";
        int colon = address.lastIndexOf(':');
        String host = colon > 0 ? address.substring(0, colon) : "127.0.0.1";
        String port = address.substring(colon + 1);
        if (args.length > 1 || !port.matches("\\d{1,5}") || Integer.parseInt(port) > 65535) {
            fail("Give the server as HOST:PORT or PORT.");
        }
        String server = "The server at " + host + ":" + port + " ";
        String trouble = "does not answer: start 'cardlab tarok serve'.";
        try (Socket socket = new Socket(host, Integer.parseInt(port))) {
            trouble = "has gone away.";
            new Client(socket).play();
        } catch (ProtocolException e) {
            fail(server + e.getMessage() + ".");
        } catch (IOException e) {
            fail(server + trouble);
        }
    }

    private static void fail(String message) {
        System.err.println(message);
        System.exit(1);
    }

    private void play() throws IOException {
        receive();
        send("AVE " + Igralec.Ime);
        String welcome = lines.readLine();
        if (!"PRIJAVA USPESNA".equals(welcome)) {
            throw new ProtocolException(welcome == null ? "did not let you in: Ime must have 1 to 64 characters" : "is no Tarok server");
        }
        for (String line = receive(); !line.equals("ADIJO"); line = receive()) {
            answer(line);
        }
        if (games == 0) {
            throw new ProtocolException("ended the run before any game");
        }
    }

    private void answer(String line) throws IOException {
        words = Arrays.asList(line.split(" ")).iterator();
        String keyword = words.next();
        if (keyword.equals("ZACNI")) {
            player = new Igralec();
            hand = cards();
            send("PREDLAGAM " + player.zacniIgro(new ArrayList<>(hand)));
        } else if (keyword.equals("KONEC_IGRE")) {
            if (player != null) { // a forfeit can end a game before this seat has its cards
                player.konecIgre(line.substring(keyword.length()).trim());
            }
            player = null;
            games++;
        } else if (player != null && keyword.equals("ZALOZI")) {
            List<List<Karta>> groups = new ArrayList<>();
            for (int count = number(); count > 0; count--) {
                groups.add(cards());
            }
            List<List<Karta>> exchange = player.zalozi(new ArrayList<>(hand), groups);
            hand.addAll(exchange.get(0));
            hand.removeAll(exchange.get(1));
            send("LEZIM " + list(exchange.get(0)) + " " + list(exchange.get(1)));
        } else if (player != null && keyword.equals("IGRAJ")) {
            seat = number();
            player.zacniRedniDel(seat, number(), TipIgre.parse(words.next()), cards(), cards());
            send("MHM");
        } else if (player != null && keyword.equals("VRZI")) {
            int leader = number();
            Karta card = player.vrziKarto(new ArrayList<>(hand), cards(), leader);
            hand.remove(card);
            send("VRZEM " + card);
        } else if (player != null && keyword.equals("POVZETEK")) {
            int leader = number();
            int winner = number();
            player.konecKroga(winner == seat, leader, winner, cards());
            send("MHM");
        } else {
            throw new ProtocolException("sent an unexpected line: " + line);
        }
    }

    private int number() {
        return Integer.parseInt(words.next());
    }

    private List<Karta> cards() {
        List<Karta> cards = new ArrayList<>();
        for (int count = number(); count > 0; count--) {
            cards.add(Karta.parse(words.next()));
        }
        return cards;
    }

    private static String list(List<Karta> cards) {
        return cards.size() + " " + Karta.spell(cards);
    }

    private String receive() throws IOException {
        String line = lines.readLine();
        if (line == null) {
            throw new IOException("the connection is closed");
        }
        return line;
    }

    private void send(String line) throws IOException {
        socket.getOutputStream().write((line + "\n").getBytes(UTF_8));
    }
}
