using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Sockets;

/// <summary>Connects Igralec to a Tarok server: mono igralec.exe [[HOST:]PORT].</summary>
public class Client
{
    /// <summary>What the server did, in words that follow its address.</summary>
    class ServerException : Exception
    {
        public ServerException(string words) : base(words) { }
    }

    readonly StreamReader input;
    readonly StreamWriter output;
    Queue<string> words;
    Igralec player; // null between games
    List<Karta> hand; // the server sends it only once
    int seat, games;

    Client(string host, int port)
    {
        try
        {
            var stream = new TcpClient(host, port).GetStream();
            input = new StreamReader(stream);
            output = new StreamWriter(stream) { AutoFlush = true };
        }
        catch (SocketException)
        {
            throw new ServerException("does not answer: start 'cardlab tarok serve'");
        }
    }

    static int Main(string[] args)
    {
        var address = args.Length > 0 ? args[0] : "1179";
        var colon = address.LastIndexOf(':');
        var host = colon > 0 ? address.Substring(0, colon) : "127.0.0.1";
        ushort port;
        if (args.Length > 1 || !ushort.TryParse(address.Substring(colon + 1), out port))
        {
            Console.Error.WriteLine("Give the server as HOST:PORT or PORT.");
            return 1;
        }
        try
        {
            new Client(host, port).Play();
            return 0;
        }
        catch (ServerException error)
        {
            Console.Error.WriteLine($"The server at {host}:{port} {error.Message}.");
            return 1;
        }
    }

    void Play()
    {
        Receive();
        Send("AVE " + Igralec.Ime);
        if (Receive("did not let you in: Ime must have 1 to 64 characters") != "PRIJAVA USPESNA") throw new ServerException("is no Tarok server");
        for (var line = Receive(); line != "ADIJO"; line = Receive()) Answer(line);
        if (games == 0) throw new ServerException("ended the run before any game");
    }

    void Answer(string line)
    {
        words = new Queue<string>(line.Split(' '));
        var keyword = words.Dequeue();
        if (keyword == "ZACNI")
        {
            player = new Igralec();
            hand = Cards();
            Send("PREDLAGAM " + player.zacniIgro(hand.ToList()));
        }
        else if (keyword == "KONEC_IGRE")
        {
            player?.konecIgre(string.Join(" ", words)); // a forfeit can end a game before this seat has its cards
            player = null;
            games++;
        }
        else if (player != null && keyword == "ZALOZI")
        {
            var exchange = player.zalozi(hand.ToList(), Counted(Cards));
            hand = hand.Concat(exchange.Item1).Except(exchange.Item2).ToList();
            Send($"LEZIM {Listed(exchange.Item1)} {Listed(exchange.Item2)}");
        }
        else if (player != null && keyword == "IGRAJ")
        {
            seat = Number();
            player.zacniRedniDel(seat, Number(), TipIgre.Parse(words.Dequeue()), Cards(), Cards());
            Send("MHM");
        }
        else if (player != null && keyword == "VRZI")
        {
            var leader = Number();
            var card = player.vrziKarto(hand.ToList(), Cards(), leader);
            hand.Remove(card);
            Send("VRZEM " + card);
        }
        else if (player != null && keyword == "POVZETEK")
        {
            int leader = Number(), winner = Number();
            player.konecKroga(winner == seat, leader, winner, Cards());
            Send("MHM");
        }
        else
        {
            throw new ServerException("sent an unexpected line: " + line);
        }
    }

    int Number() => int.Parse(words.Dequeue());

    List<T> Counted<T>(Func<T> read) => Enumerable.Range(0, Number()).Select(_ => read()).ToList();

    List<Karta> Cards() => Counted(() => Karta.Parse(words.Dequeue()));

    static string Listed(List<Karta> cards) => cards.Count + " " + Karta.Spell(cards);

    string Receive(string ifClosed = "has gone away")
    {
        try
        {
            var line = input.ReadLine();
            if (line != null) return line;
        }
        catch (IOException) { } // as for the end of the stream
        throw new ServerException(ifClosed);
    }

    void Send(string line)
    {
        try
        {
            output.Write(line + "\n");
        }
        catch (IOException)
        {
            throw new ServerException("has gone away");
        }
    }
}
