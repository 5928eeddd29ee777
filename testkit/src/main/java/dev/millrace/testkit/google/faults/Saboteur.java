package dev.millrace.testkit.google.faults;

import dev.millrace.testkit.google.auth.Tokens;
import dev.millrace.testkit.google.disk.Spool;
import dev.millrace.testkit.google.faults.Fault.Transport;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Route;
import dev.millrace.testkit.google.upload.ContentRange;
import dev.millrace.testkit.google.upload.Uploads;
import java.io.IOException;
import java.util.List;

/// Acts out the faults that strike a request. An [IOException] stands for a closed connection.
public final class Saboteur {
    private final Faults faults;
    private final Tokens tokens;
    private final Uploads uploads;

    public Saboteur(Faults faults, Tokens tokens, Uploads uploads) {
        this.faults = faults;
        this.tokens = tokens;
        this.uploads = uploads;
    }

    public Response handle(Request request, Route.Handler next) throws IOException {
        List<Fault> struck = faults.strike(request);
        for (Fault fault : struck) {
            if (fault instanceof Fault.Answer(Response answer, boolean afterAccepting) && !afterAccepting) {
                return answer;
            }
            prepare(fault, request);
        }
        Response response = next.handle(request);
        for (Fault fault : struck) {
            response = spoil(fault, response);
        }
        return response;
    }

    private void prepare(Fault fault, Request request) throws IOException {
        switch (fault) {
            case Fault.Before(Runnable action) -> action.run();
            case Fault.ForgetUpload(int status) -> uploads.forget(request, status);
            case Transport.DROP_REQUEST -> throw new IOException("injected: the request is dropped");
            case Transport.EXPIRE_TOKENS -> tokens.expireAll();
            case Transport.FLIP_UPLOADED_BYTE -> request.filterMedia(Damage::flipFirstByte);
            case Transport.ACKNOWLEDGE_LESS -> shorten(request);
            case Transport.DROP_MID_UPLOAD -> {
                long length = request.header("Content-Range").isPresent()
                        ? ContentRange.of(request).length()
                        : Long.parseLong(request.header("Content-Length").orElse("0"));
                request.filterMedia(in -> Damage.cut(in, length / 2, true));
            }
            default -> request.attach(fault);
        }
    }

    private static void shorten(Request request) {
        ContentRange range = ContentRange.of(request);
        long kept = range.length() / 2 / Spool.BLOCK * Spool.BLOCK;
        String span = kept == 0 ? "*" : range.first() + "-" + (range.first() + kept - 1);
        request.setHeader("Content-Range", "bytes " + span + "/*");
        request.filterMedia(in -> Damage.cut(in, kept, false));
    }

    private static Response spoil(Fault fault, Response response) throws IOException {
        return switch (fault) {
            case Fault.Answer answer -> answer.response();
            case Transport.LOSE_RESPONSE -> throw new IOException("injected: the response is lost");
            case Transport.FLIP_DOWNLOADED_BYTE -> response.filtered(Damage::flipFirstByte);
            case Transport.DROP_MID_DOWNLOAD ->
                response.filtered(in -> Damage.cut(in, Math.max(1, response.length() / 2), true));
            default -> response;
        };
    }
}
