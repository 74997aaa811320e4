/// The hooks of a page under test, and what its browser reports about itself.
final class TestScripts: TestFeature {
  init(client: TestClient) {}
}
