/// Element commands, client actions and transitions on a page under test.
final class TestElements: TestFeature {
  init(client: TestClient) {}
}
