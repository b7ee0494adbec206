struct Client;
impl Client { fn new() -> Self; fn builder() -> ClientBuilder; }

struct ClientBuilder;
impl ClientBuilder {
    fn timeout(self) -> Self; fn user_agent(self) -> Self; fn default_headers(self) -> Self;
    fn redirect(self) -> Self; fn cookie_store(self) -> Self;
    fn build(self) -> Result<Client>;
}
