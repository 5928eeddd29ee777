package dev.millrace.google.client;

import dev.millrace.core.runtime.Secret;
import java.io.Serializable;
import java.util.Optional;

/// Who a job acts as, as plain data.
public sealed interface GoogleIdentity extends Serializable {
    /// Application default credentials: `GOOGLE_APPLICATION_CREDENTIALS`, gcloud's login, or the machine's account.
    record ApplicationDefault() implements GoogleIdentity {}

    /// The text of a JSON key of a service account or a user.
    record JsonKey(Secret json) implements GoogleIdentity {
        /// The project that the key belongs to, if it names one.
        public Optional<String> project() {
            return Optional.ofNullable(Credentials.load(this).getProjectId());
        }
    }

    /// A service account's PKCS #12 key.
    ///
    /// @param base64 the file's bytes
    record P12Key(String email, Secret base64, Secret storePassword, Secret keyPassword) implements GoogleIdentity {}

    /// The account of the virtual machine.
    record ComputeEngine() implements GoogleIdentity {}
}
